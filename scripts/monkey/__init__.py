"""A seeded monkey at the table: python -m scripts.monkey [STEPS] [SEED]"""
