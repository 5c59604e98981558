"""DTW with greedy merging: the method of Nakaya, Kawamata and Matsuda."""
