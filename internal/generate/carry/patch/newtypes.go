package patch

import (
	"math"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/generate/carry/gosrc"
)

// typeName returns the project's name for a type of the new sketch, or for a
// function Call. It declares one that the project lacks.
func (s scope) typeName(t *declared) string {
	if object := s.typeInGo[s.typeWas[t]]; object != nil {
		pkg := s.Go.FileAt(object.Pos()).Package
		return s.typeQualifier(pkg, t) + object.Name()
	}
	if s.typeAdded[t].name == "" {
		s.addType(t)
	}
	return s.typeQualifier(s.typeAdded[t].pkg, t) + s.typeAdded[t].name
}

// An addedType is the name that a type of the new sketch gets in the project.
type addedType struct {
	pkg  *gosrc.Package
	name string
}

func (s scope) addType(t *declared) {
	there := scope{attempt: s.attempt, goPlace: s.placeForType(t), sharedTypes: s.sharedTypes}
	pkg, entry := there.goPackage(), s.Go.EntryAround(t.decl)
	if t.method != nil {
		entry.To = s.Go.EntryAround(t.method).To
	}
	// Each directory that has a shared type asks for the types inside it.
	key := pkg.Path + s.Go.FileAt(entry.From).Between(entry.From, entry.To)
	if s.sharedTypes != nil && s.sharedAdded[key] != "" {
		s.typeAdded[t] = addedType{pkg, s.sharedAdded[key]}
		return
	}
	name := s.edits.PackageName(pkg, t.name)
	s.typeAdded[t] = addedType{pkg, name}
	s.sharedAdded[key] = name
	text := there.renderBetween(entry.From, entry.To)
	s.edits.Insert(there.at, there.order, text)
	if s.shown != nil {
		s.shown.types += text[0].New
	}
}

// typeQualifier imports the package of a module under the name that a first import gives it.
func (s scope) typeQualifier(pkg *gosrc.Package, t *declared) string {
	if h := s.homes[t.dir]; h != nil && h.pkg == pkg {
		return s.edits.Qualifier(s.at, pkg.Path, pkg.Name+"mod")
	}
	return s.edits.Qualifier(s.at, pkg.Path, pkg.Name)
}

// placeForType returns the place after the declaration of a type's block, or else of its stack.
func (s scope) placeForType(t *declared) goPlace {
	if s.sharedTypes != nil {
		return *s.sharedTypes
	}
	if s.shown != nil && t.dir == s.shown.file.dir {
		return goPlace{at: s.shown.spot.at}
	}
	if b := t.owner; b != nil {
		last := b.unit.blocks[len(b.unit.blocks)-1]
		switch arrived := s.arrivals[last]; {
		case arrived == nil:
		case arrived.helper != nil:
			return goPlace{at: arrived.at, order: math.MaxInt}
		case arrived.inside == nil && !arrived.inGroup:
			return goPlace{at: arrived.at, order: arrived.order + 1}
		}
		for _, other := range b.unit.blocks {
			if other.was != nil && other.was.site != nil && !other.was.site.local && s.arrivals[other] == nil {
				return goPlace{at: s.Go.WithTypes(s.Go.TopLevel(other.was.site.call))}
			}
		}
	}
	if h := s.homes[t.dir]; h != nil {
		return goPlace{at: h.end, order: max(slices.Index(moduleNames, t.name), 0)}
	}
	return goPlace{at: s.Go.FileAt(s.at).Syntax.FileEnd}
}
