"""The pages behind the side bar."""
