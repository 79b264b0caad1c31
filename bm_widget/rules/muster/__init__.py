"""Setting up: buying armies, laying terrain, choosing the edge and deploying."""
