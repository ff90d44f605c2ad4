package fold

import (
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/generate/gocode"
	"github.com/tfgo-dev/tfgo/internal/generate/importer/translate"
	"github.com/tfgo-dev/tfgo/internal/language"
	"github.com/tfgo-dev/tfgo/internal/language/gotype"
	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// A setting is a constant in which the members of a group differ.
type setting struct {
	name   string
	typ    *gotype.Type
	values []gocode.Code // for each member
	uses   []constant    // in the first member, whose Go becomes the function's
}

// findSettings compares the constants of the members.
func (g *Group) findSettings() {
	byValues := map[string]*setting{}
	var compare func(constants []constant)
	compare = func(constants []constant) {
		texts := textsOf(constants, gocode.Spelling)
		if allEqual(texts) {
			return
		}
		if inner := partsOf(constants); inner != nil {
			for _, part := range inner {
				compare(part)
			}
			return
		}
		// Strings that go together everywhere are one setting. Numbers and bools do so by chance.
		first := constants[0]
		key := first.Type.Go(func(importPath string) string { return importPath }) + strings.Join(texts, "\x00")
		if first.Type.Kind != gotype.GoString || len(texts[0]) <= len(`"true"`) && slices.ContainsFunc(texts, isQuotedScalar) {
			key += lastWord(first)
		}
		s := byValues[key]
		if s == nil {
			s = &setting{typ: first.Type}
			for _, c := range constants {
				s.values = append(s.values, c.Code)
			}
			byValues[key] = s
			g.settings = append(g.settings, s)
		}
		s.uses = append(s.uses, first)
	}
	for i, b := range g.members[0].blocks {
		for j := range b.constants {
			var constants []constant
			for _, m := range g.members {
				constants = append(constants, m.blocks[i].constants[j])
			}
			compare(constants)
		}
	}
	nameSettings(g.settings)
}

// isQuotedScalar reports whether the Go for a string spells a bool or a number.
func isQuotedScalar(text string) bool {
	return text == `"true"` || text == `"false"` || strings.Trim(text, `"0123456789`) == ""
}

func textsOf(constants []constant, text func(gocode.Code) string) []string {
	texts := make([]string, len(constants))
	for i, c := range constants {
		texts[i] = text(c.Code)
	}
	return texts
}

func allEqual(texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return text != texts[0] })
}

// partsOf returns the corresponding parts of some constants, if they differ in
// those alone and each has a name: the entries of a map do, and the elements of a
// list do not. Otherwise it returns nil, and the whole is one setting.
func partsOf(constants []constant) [][]constant {
	first := gocode.Constants(constants[0].Code)
	isElement := func(part *gocode.Slot) bool { return len(part.Path) == len(constants[0].Path) }
	if len(first) > 1 && slices.ContainsFunc(first, isElement) {
		return nil
	}
	if !allEqual(textsOf(constants, func(c gocode.Code) string { return gocode.ShapeOf(c, false) })) {
		return nil
	}
	parts := make([][]constant, len(first))
	for _, c := range constants {
		for i, slot := range gocode.Constants(c.Code) {
			parts[i] = append(parts[i], constant{slot, c.decl})
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return parts
}

// settingsSize returns the size of the settings' fields, of their uses and of all their values.
func (g *Group) settingsSize() int {
	size := 0
	for _, s := range g.settings {
		size += len(s.name) + len("string") + len(s.uses)*len("settings."+s.name)
		for _, value := range s.values {
			size += len(s.name+":,") + gocode.Size(value)
		}
	}
	return size
}

// nameSettings gives each setting the shortest name that tells it from the others.
func nameSettings(settings []*setting) {
	wanted := map[string]int{}
	for _, s := range settings {
		for _, name := range s.candidates() {
			wanted[name]++
		}
	}
	names := gocode.Names{}
	for _, s := range settings {
		all := s.candidates()
		own := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return wanted[name] > 1 })
		if use := s.mainUse(); isNamedValue(use) {
			own = all // a variable or a local has the first right to its name
		}
		s.name = names.Take(append(own, all[len(all)-1])...)
	}
}

// isNamedValue reports whether a constant is, or is in, a local or the default of a variable.
func isNamedValue(c constant) bool {
	return c.decl.Block.Kind == language.Local || c.decl.Block.Kind == "variable" && len(c.Path) > 0 && c.Path[0] == "default"
}

// mainUse returns the use to name a setting after: a variable or a local, or else
// the one with the shortest name.
func (s *setting) mainUse() constant {
	if i := slices.IndexFunc(s.uses, isNamedValue); i >= 0 {
		return s.uses[i]
	}
	return slices.MinFunc(s.uses, func(a, b constant) int { return len(namesFor(a)[0]) - len(namesFor(b)[0]) })
}

func (s *setting) candidates() []string { return slices.Compact(namesFor(s.mainUse())) }

// vague lists the arguments whose names say little without that of their block.
var vague = []string{
	"name", "key", "id", "value", "type", "source", "version", "prefix", "path", "description", "count", "for_each",
	"enabled", "size", "bucket", "format", "length", "port", "data", "content", "config", "",
}

func lastWord(c constant) string {
	if len(c.Path) == 0 || isNamedValue(c) {
		return c.decl.Block.Name() + strings.Join(c.Path, "_")
	}
	return c.Path[len(c.Path)-1]
}

// namesFor returns names for a constant, from the shortest to the most exact.
func namesFor(c constant) []string {
	b, path := c.decl.Block, c.Path
	var names []string
	switch {
	case isNamedValue(c):
		if b.Kind == "variable" {
			path = path[1:]
		}
		name := joinWords(append([]string{b.Name()}, path...))
		names = []string{name, name + "_" + b.Kind}
	case b.Kind == "output":
		names = []string{joinWords(append([]string{b.Name()}, path[min(1, len(path)):]...)), joinWords(append([]string{b.Name(), "output"}, path...))}
	case b.Kind == "terraform" || b.Address == "":
		path = slices.DeleteFunc(slices.Clone(path), func(word string) bool { return word == "required_providers" })
		names = []string{joinWords(path), joinWords(append([]string{b.Kind}, path...))}
		if b.Kind != "terraform" {
			names = names[1:]
		}
	default:
		last := lastWord(c)
		if !slices.Contains(vague, last) {
			names = append(names, last)
		}
		for _, owner := range translate.NameCandidates(b, func(name string) string { return name })[:1] {
			names = append(names, joinWords([]string{owner, last}), joinWords(append([]string{owner}, path...)))
		}
	}
	for i, name := range names {
		names[i] = naming.Exported(name)
	}
	return names
}

// joinWords joins names with underscores, and leaves out one that repeats the end of those before.
func joinWords(words []string) string {
	joined := ""
	for _, word := range words {
		if word != "" && !strings.HasSuffix(joined, "_"+word) {
			joined += "_" + word
		}
	}
	return strings.TrimPrefix(joined, "_")
}
