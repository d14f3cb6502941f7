"""Requests through the makers' SDKs, one module for each shape of API. They are slow to import."""
