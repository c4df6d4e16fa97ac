"""The referee, which runs pending steps, and what a rule sees while it runs."""
