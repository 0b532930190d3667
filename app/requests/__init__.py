"""What can be asked of a campaign. Each request has its verb and its handler."""
