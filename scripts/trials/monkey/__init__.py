"""A seeded monkey at the table: python -m scripts.trials.monkey [STEPS] [SEED]"""
