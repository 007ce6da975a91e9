"""The web process: pages, the HTTP API and the socket. It validates and passes on, and never trains."""
