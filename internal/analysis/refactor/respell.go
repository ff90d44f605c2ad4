package refactor

// Respell passes every address in the result through a function, such as one that masks secret keys.
func (r *Result) Respell(spell func(address string) string) {
	each := func(addresses ...*string) {
		for _, address := range addresses {
			*address = spell(*address)
		}
	}
	moves := func(moves []Move) {
		for i := range moves {
			each(&moves[i].From, &moves[i].To)
		}
	}
	names := func(names []Name) {
		for i := range names {
			each(&names[i].Address)
		}
	}
	for i := range r.Instances {
		each(&r.Instances[i].Address, &r.Instances[i].From, &r.Instances[i].Reason)
	}
	moves(r.Moves)
	for _, t := range r.Transfers {
		moves(t.Moves)
		for i := range t.Imports {
			each(&t.Imports[i].From, &t.Imports[i].To)
		}
	}
	for _, q := range r.Questions {
		names(q.Old)
		names(q.New)
	}
}
