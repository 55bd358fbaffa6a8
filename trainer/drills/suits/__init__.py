"""What the three suit-combination drills share."""
