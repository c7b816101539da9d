"""The rules of Protocol SIT."""
