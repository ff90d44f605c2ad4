package model

import (
	"slices"
	"strings"
)

// An Engine is a program that loads a configuration.
type Engine uint8

// The engines. They load the same files, unless a directory has .tofu files.
const (
	OpenTofu Engine = iota
	Terraform
)

// A Directory is all the files of configuration in one folder.
type Directory struct {
	Path  string  // as its maker names it
	Files []*File // in order of name

	// Callee, if set, returns the directory that a module block calls, or nil if it
	// is not at hand. The block's own module is given too.
	Callee func(caller *Module, call *Block) *Directory

	names   map[string]bool
	hasTofu bool
	modules [2]*Module // by engine
}

// NewDirectory returns the directory that has some files.
func NewDirectory(path string, files []*File) *Directory {
	d := &Directory{Path: path, Files: slices.Clone(files), names: map[string]bool{}}
	slices.SortFunc(d.Files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range files {
		d.names[f.Name] = true
		d.hasTofu = d.hasTofu || f.isTofu()
	}
	return d
}

// Loads reports whether an engine reads a file of the directory. OpenTofu skips
// x.tf beside x.tofu, and Terraform skips x.tofu.
func (d *Directory) Loads(engine Engine, f *File) bool {
	if engine == Terraform {
		return !f.isTofu()
	}
	return f.isTofu() || !d.names[f.twinName()]
}

// LoadedTogether reports whether one of the engines reads both of two files.
func (d *Directory) LoadedTogether(a, b *File) bool {
	return d.Loads(OpenTofu, a) && d.Loads(OpenTofu, b) || d.Loads(Terraform, a) && d.Loads(Terraform, b)
}

// For returns the module that an engine sees.
func (d *Directory) For(engine Engine) *Module {
	if d.modules[engine] == nil {
		d.modules[engine] = newModule(d, engine)
	}
	return d.modules[engine]
}

// Modules returns OpenTofu's module, and Terraform's too if its files differ.
func (d *Directory) Modules() []*Module {
	if !d.hasTofu {
		return []*Module{d.For(OpenTofu)}
	}
	return []*Module{d.For(OpenTofu), d.For(Terraform)}
}

// ModuleOf returns a module that has a file of the directory: OpenTofu's, unless it skips the file.
func (d *Directory) ModuleOf(f *File) *Module {
	if d.Loads(OpenTofu, f) {
		return d.For(OpenTofu)
	}
	return d.For(Terraform)
}

// Declares reports whether any engine sees a block with an address.
func (d *Directory) Declares(address string) bool {
	return slices.ContainsFunc(d.Modules(), func(m *Module) bool { return m.Lookup(address) != nil })
}
