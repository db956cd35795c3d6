"""The app on a computer with no network, so that sharing listens on loopback only."""

from unittest.mock import patch

from screens.main import main

with patch("campaign._sharing.network.interfaces", list):
    main()
