"""What comes in and goes out: tables, files, links, and the trained network as code."""
