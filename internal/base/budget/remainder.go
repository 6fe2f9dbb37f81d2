package budget

// Remainder returns the budget of a part that runs while the others keep still, and is
// then thrown away: it has the memory that they leave.
func (b Budget) Remainder() Budget {
	rest := b.Share(1)
	rest.Memory, rest.Progress = max(b.Open().Room(), 1), b.Progress
	return rest
}
