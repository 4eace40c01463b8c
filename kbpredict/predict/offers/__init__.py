"""What is offered besides single words: whole entries, phrases and emoji."""
