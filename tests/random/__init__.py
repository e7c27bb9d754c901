"""Random OpenACC programs whose output does not depend on how they are run in parallel."""
