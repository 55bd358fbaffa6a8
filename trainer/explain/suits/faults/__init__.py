"""What is wrong with a play: the tenace that it breaks up, the honour that it wastes."""
