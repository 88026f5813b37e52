"""From an utterance to what it asks for.

addressing.py finds whether it was for the host. sentence.py analyses it, and clauses.py cuts it into
parts. For each part, templates.py, the prompt's own reader and learned.py propose meanings, and
policy.py decides. understanding.py runs these steps, and puts the parts in order.
"""
