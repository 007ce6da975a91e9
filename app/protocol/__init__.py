"""The messages of the websocket, each with the role that may send it."""
