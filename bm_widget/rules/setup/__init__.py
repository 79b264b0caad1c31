"""Setting up: buying armies, laying terrain, choosing edges and deploying."""
