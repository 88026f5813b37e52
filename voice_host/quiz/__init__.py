"""Question cards: drawing, asking and judging them."""
