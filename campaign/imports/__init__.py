"""Making a campaign from a script or from a JSON copy."""
