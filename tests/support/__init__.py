"""What tests and benchmarks share: real servers, a browser and a socket client."""
