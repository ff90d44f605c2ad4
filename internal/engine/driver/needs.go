package driver

// Needs returns the stacks that each root module is known to need. It chooses and runs nothing.
func (j Job) Needs() (map[string][]string, error) {
	r, err := j.newRun()
	if err != nil {
		return nil, err
	}
	needs := map[string][]string{}
	for stack, found := range r.dependencies(r.roots()) {
		needs[stack] = found.stacks
	}
	return needs, nil
}
