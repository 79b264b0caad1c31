"""The kinds of word problem. Each is a function that chooses its numbers and gives an `Exercise`.

A question states every rule that it needs. Its numbers vary, but the amount of work does not.
Changing a kind's choices changes the sheets that a seed gives.
"""
