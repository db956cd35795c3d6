from screens.main import main

main()
