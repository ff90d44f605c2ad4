package synth

// DependsOn says that the stack needs others to be applied first, and to be
// destroyed only after it. It writes nothing.
//
// tfgo finds by itself the stacks whose state this one reads. DependsOn is for a
// read that it cannot resolve, and for a need that no read shows, such as that of
// a data source which looks a network up by its name.
func (s *Stack) DependsOn(others ...*Stack) {
	for _, other := range others {
		if needed := other.required(); needed != nil {
			s.model.DependOn(needed)
		}
	}
}

// ReadsOutside says that each terraform_remote_state of the stack that tfgo cannot
// resolve reads a state outside the project, so it does not affect the order of stacks.
func (s *Stack) ReadsOutside() { s.model.ReadOutside() }
