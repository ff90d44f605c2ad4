package gocode

import (
	"fmt"
	"strings"
	"unicode"
)

// ShapeOf returns a text that two pieces of code share if they differ only in their
// constants, and in the Go names of the blocks they refer to. Unless layout counts,
// they may differ in that too, but not in their comments.
func ShapeOf(c Code, layout bool) string {
	s := shaper{layout: layout}
	s.add(c)
	return s.key.String()
}

// Spelling is ShapeOf with the constants, and without layout.
func Spelling(c Code) string {
	s := shaper{spelled: true}
	s.add(c)
	return s.key.String()
}

// Constants returns the outermost constants in some code, in order.
func Constants(c Code) []*Slot {
	var found []*Slot
	walk(c, func(part Code) bool {
		slot, isSlot := part.(*Slot)
		if isSlot && slot.Address == "" {
			found = append(found, slot)
		}
		return !isSlot
	})
	return found
}

type shaper struct {
	layout  bool
	spelled bool // constants are written out
	key     strings.Builder
}

func fullPath(importPath string) string { return importPath }

func (s *shaper) add(c Code) {
	switch c := c.(type) {
	case Seq:
		for _, part := range c {
			s.add(part)
		}
	case *Slot:
		s.key.WriteString("<" + c.Address + " " + c.Type.Go(fullPath) + ">")
		if s.spelled && c.Address == "" {
			s.add(c.Code)
		}
	case *Func:
		s.add(signature(c))
		s.addItems(c.Returns)
		s.key.WriteString("}")
	case *List:
		s.add(c.Head)
		s.key.WriteString(c.Brackets)
		s.addItems(c.Items)
		s.addLayout(c.Close, c.Choices, c.Hints)
		s.key.WriteString(")")
	case *Name:
		s.key.WriteString(strings.TrimRight(c.Text, "_")) // an underscore only keeps it apart from another
	default:
		s.key.WriteString((&printer{qualify: fullPath, noHints: !s.layout}).atom(c))
	}
}

func (s *shaper) addItems(items []Item) {
	for _, item := range items {
		s.addLayout(item.Before, item.Choices, item.Hints)
		s.key.WriteString(item.Marker)
		s.add(item.Code)
		s.key.WriteString(",")
	}
}

func (s *shaper) addLayout(gap []string, choices Choices, hints []string) {
	if s.layout && (len(gap) > 0 || choices.Style != 0 || len(hints) > 0) {
		fmt.Fprintf(&s.key, "%q%d%q", gap, choices.Style, hints)
		return
	}
	for _, part := range gap {
		if part != "\n" {
			fmt.Fprintf(&s.key, "%q", part)
		}
	}
}

// Size estimates how much there is to read in some code: its characters, without
// spaces and comments.
func Size(c Code) int {
	size := 0
	switch c := c.(type) {
	case Seq:
		for _, part := range c {
			size += Size(part)
		}
	case *Slot:
		size = Size(c.Code)
	case *Func:
		size = Size(signature(c)) + len("return}") + itemsSize(c.Returns)
	case *List:
		size = Size(c.Head) + len(c.Brackets) + itemsSize(c.Items)
	default:
		lastName := func(importPath string) string { return importPath[strings.LastIndexByte(importPath, '/')+1:] }
		for _, r := range (&printer{qualify: lastName}).atom(c) {
			if !unicode.IsSpace(r) {
				size++
			}
		}
	}
	return size
}

func itemsSize(items []Item) int {
	size := len(items)
	for _, item := range items {
		size += Size(item.Code)
	}
	return size
}
