"""Prompts, the LLM client, and the checking of what the LLM claims."""
