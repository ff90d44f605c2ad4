package state

import (
	"fmt"
	"slices"
	"strings"
)

// A Name identifies a state, however its settings are spelled.
type Name struct {
	backend, server, store string

	key          string
	anyWorkspace bool   // the workspace is unknown, so the next two are compared instead
	defaultKey   string // the key in the default workspace
	namedKey     string // the key in someWorkspace
}

// someWorkspace stands for any workspace but the default one.
const someWorkspace = "WORKSPACE"

// Name returns the name of the state.
func (s State) Name() Name {
	rules, ok := backends[s.Backend]
	if !ok {
		return Name{backend: s.Backend, server: Unknown, store: Unknown, key: Unknown, defaultKey: Unknown, namedKey: Unknown}
	}
	n := Name{
		backend:      strings.Replace(s.Backend, "cloud", "remote", 1), // both keep state in one service
		key:          rules.key(s),
		defaultKey:   rules.key(s.In(DefaultWorkspace)),
		namedKey:     rules.key(s.In(someWorkspace)),
		anyWorkspace: !IsKnown(s.Workspace) && s.HasWorkspaces(),
	}
	for _, setting := range rules.server {
		if text := s.setting(setting, serverDefaults[setting]); text != "" {
			n.server += text + " "
		}
	}
	for _, setting := range rules.store {
		n.store += s.setting(setting, Unknown) + "/"
	}
	return n
}

// In returns the state of another workspace.
func (s State) In(workspace string) State {
	s.Workspace = workspace
	return s
}

// Key returns the state's own part of the name, without the bucket or the server.
func (n Name) Key() string { return n.key }

// IsCertain reports whether every part of the name is known.
func (n Name) IsCertain() bool { return n.Match(n) == Same }

// ID returns a text that two names share if they are of one state whenever what
// they leave unknown, such as a bucket given at init, is the same for both. It
// is "" if the key itself is unknown. It may hold a password.
func (n Name) ID() string {
	if !IsKnown(n.key) {
		return ""
	}
	return fmt.Sprintf("%q", []string{n.backend, n.server, n.store, n.key})
}

// String describes the state without its server, whose settings may hold a password.
func (n Name) String() string {
	key := n.key
	if n.backend == "http" {
		key, _, _ = strings.Cut(key, "?")
	}
	return strings.ReplaceAll(fmt.Sprintf("%s %s%s", n.backend, n.store, key), Unknown, "*")
}

// A Match says how sure it is that two names are of one state.
type Match int

// The matches, from the weakest.
const (
	Different Match = iota
	Possible        // an unknown part of the key could make them one
	Likely          // the keys are equal, and the bucket, the server or the workspace may be
	Same
)

// Match compares two names.
func (n Name) Match(other Name) Match {
	if !mayEqual(n.backend, other.backend) || !mayEqual(n.store, other.store) {
		return Different
	}
	keys := matchKeys(n.key, other.key)
	if n.anyWorkspace || other.anyWorkspace {
		keys = min(Likely, max(matchKeys(n.defaultKey, other.defaultKey), matchKeys(n.namedKey, other.namedKey)))
	}
	if n.server != other.server || !IsKnown(n.server) || !IsKnown(n.store) || !IsKnown(other.store) {
		return min(Likely, keys)
	}
	return keys
}

func matchKeys(a, b string) Match {
	switch {
	case !mayEqual(a, b):
		return Different
	case IsKnown(a) && IsKnown(b):
		return Same
	}
	return Possible
}

// Shared returns the groups of states that are certainly one, as indexes. The
// states are those of root modules, in no particular workspace. Two that each
// set their own place for workspaces are taken not to use the default one.
func Shared(states []State) [][]int {
	var groups [][]int
	groupOf := map[string]int{}
	for i, s := range states {
		n := s.In(DefaultWorkspace).Name()
		id := n.ID()
		if s.Settings["workspace_key_prefix"] != "" || s.Settings["workspace_dir"] != "" {
			id += n.namedKey
		}
		if !n.IsCertain() || !IsKnown(id) {
			continue
		}
		if group, found := groupOf[id]; found {
			groups[group] = append(groups[group], i)
			continue
		}
		groupOf[id] = len(groups)
		groups = append(groups, []int{i})
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 1 })
}

// IsElsewhereThan reports whether two backends certainly keep some workspace in
// different places, or name different servers.
func (s State) IsElsewhereThan(other State) bool {
	for _, workspace := range []string{DefaultWorkspace, someWorkspace} {
		a, b := s.In(workspace).Name(), other.In(workspace).Name()
		if a.Match(b) == Different || !mayEqual(a.server, b.server) {
			return true
		}
	}
	return false
}
