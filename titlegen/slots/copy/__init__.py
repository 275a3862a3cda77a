"""`copy`: a network that orders, words and connects the slots, and can write nothing else."""
