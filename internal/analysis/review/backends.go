package review

import (
	"path"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/model/state"
)

// mayBeBackendFile reports whether a file is named as those for init's -backend-config often are, such as backend.hcl.
func mayBeBackendFile(name string) bool {
	isNamedSo := strings.Contains(path.Base(name), "backend") || strings.Contains(path.Base(path.Dir(name)), "backend")
	return isNamedSo && slices.Contains([]string{".hcl", ".conf", ".config", ".backend"}, path.Ext(name))
}

// compareBackendFiles reports the files that seem to complete a backend, and that name another state than before.
func (c *Comparison) compareBackendFiles() {
	for _, name := range union(c.before.names, c.after.names) {
		if !mayBeBackendFile(name) {
			continue
		}
		if changed, err := c.changedValues(name); err == nil { // it may be something else altogether
			c.doubtBackends(name, changed)
		}
	}
}

// doubtBackends notes the root modules to which some changed values of a file may give another state.
func (c *Comparison) doubtBackends(name string, changed []string) {
	if len(changed) == 0 || !c.before.has(name) || isAutomatic(name) {
		return
	}
	completes := func(root string) bool {
		m := c.moduleIn(c.after, root)
		s := state.Of(m, state.Run{})
		return slices.ContainsFunc(changed, func(setting string) bool {
			return s.Partial && s.IsNamedBy(setting) && s.Settings[setting] == "" && m.Lookup("var."+setting) == nil
		})
	}
	for _, root := range c.rootsFor(name, completes) {
		if completes(root) {
			c.addFile(name, "values of "+strings.Join(changed, ", "), root)
			c.doubts[root] = name + " has changed, so the state may be another one"
		}
	}
}
