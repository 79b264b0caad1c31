"""The kinds of word problem. Each is a function that chooses its numbers and gives an `Exercise`.

A question states every rule that it needs. Its numbers vary only as far as leaves the work the same.
Changing a kind's choices changes the sheets that a seed gives.
"""
