// Package hcljson reads a file in JSON syntax as the document tree of a native one.
package hcljson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A Document is a well-formed JSON file.
type Document struct {
	filename string
	root     *node
}

// A node is JSON with its order, its repeated keys and its lines.
type node struct {
	token    json.Token // a string, json.Number, bool or nil, or the json.Delim that opens it
	key      string     // inside an object
	children []*node
	line     int
}

func (v *node) isObject() bool { return v.token == json.Delim('{') }
func (v *node) isArray() bool  { return v.token == json.Delim('[') }

// Parse reads JSON within the limits of package hclfile.
func Parse(src []byte, filename string) (*Document, error) {
	if err := hclfile.CheckJSON(src, filename); err != nil {
		return nil, err
	}
	src = bytes.TrimPrefix(src, []byte("\ufeff"))
	p := parser{decoder: json.NewDecoder(bytes.NewReader(src)), src: src, line: 1}
	p.decoder.UseNumber()
	root := p.value()
	if p.err != nil {
		return nil, fmt.Errorf("%s:%d: %w; correct the JSON", filename, p.line, p.err)
	}
	return &Document{filename: filename, root: root}, nil
}

// holdsOnlyObjects reports whether the node is an array of objects, which may be empty.
func (v *node) holdsOnlyObjects() bool {
	return v.isArray() && !slices.ContainsFunc(v.children, func(child *node) bool { return !child.isObject() })
}

type parser struct {
	decoder *json.Decoder
	src     []byte
	offset  int64
	line    int
	err     error
}

func (p *parser) next() json.Token {
	token, err := p.decoder.Token()
	if p.err == nil {
		p.err = err
	}
	p.line += bytes.Count(p.src[p.offset:p.decoder.InputOffset()], []byte("\n"))
	p.offset = p.decoder.InputOffset()
	return token
}

func (p *parser) value() *node {
	v := &node{token: p.next()}
	v.line = p.line
	if !v.isObject() && !v.isArray() {
		return v
	}
	for p.err == nil && p.decoder.More() {
		key := ""
		if v.isObject() {
			key, _ = p.next().(string)
		}
		child := p.value()
		child.key = key
		v.children = append(v.children, child)
	}
	p.next()
	return v
}
