package importer

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/tfgo-dev/tfgo/internal/language/hclfile"
)

// A jsonValue is JSON with its order, its repeated keys and its lines.
type jsonValue struct {
	token    json.Token // a string, json.Number, bool or nil, or the json.Delim that opens it
	key      string     // inside an object
	children []*jsonValue
	line     int
}

func (v *jsonValue) isObject() bool { return v.token == json.Delim('{') }
func (v *jsonValue) isArray() bool  { return v.token == json.Delim('[') }

func parseJSON(src []byte, filename string) (*jsonValue, error) {
	if err := hclfile.CheckJSON(src, filename); err != nil {
		return nil, err
	}
	p := jsonParser{decoder: json.NewDecoder(bytes.NewReader(src)), src: src, line: 1}
	p.decoder.UseNumber()
	root := p.value()
	if p.err != nil {
		return nil, fmt.Errorf("%s:%d: %w; correct the JSON", filename, p.line, p.err)
	}
	return root, nil
}

type jsonParser struct {
	decoder *json.Decoder
	src     []byte
	offset  int64
	line    int
	err     error
}

func (p *jsonParser) next() json.Token {
	token, err := p.decoder.Token()
	if p.err == nil {
		p.err = err
	}
	p.line += bytes.Count(p.src[p.offset:p.decoder.InputOffset()], []byte("\n"))
	p.offset = p.decoder.InputOffset()
	return token
}

func (p *jsonParser) value() *jsonValue {
	v := &jsonValue{token: p.next()}
	if v.line = p.line; !v.isObject() && !v.isArray() {
		return v
	}
	for p.err == nil && p.decoder.More() {
		key := ""
		if v.isObject() {
			key, _ = p.next().(string)
		}
		child := p.value()
		child.key, v.children = key, append(v.children, child)
	}
	p.next()
	return v
}
