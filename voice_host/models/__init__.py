"""The models that the host downloads: which there are, fetching them, and choosing by speed."""
