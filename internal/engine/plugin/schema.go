package plugin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tfgo-dev/tfgo/internal/engine/cache"
	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// A Schema says which blocks a provider has. Unlike the compact form that
// bindings are made from, it keeps the exact types that values travel as. It
// decodes a block on request, since a configuration uses few of thousands.
type Schema struct {
	protocol int
	blocks   map[Name][]byte
	optional bool // the provider works without being asked for its schema
}

// A Name is a type of resource, data source or ephemeral resource.
type Name struct {
	Kind string // schema.Resource, schema.Data or schema.Ephemeral
	Type string
}

// A Block is the schema of one type.
type Block struct {
	Name
	Body *Body
}

// Names returns the names of all blocks, in order.
func (s *Schema) Names() []Name {
	return slices.SortedFunc(maps.Keys(s.blocks), func(a, b Name) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Kind, b.Kind))
	})
}

// Block decodes the schema of a block. It returns nil if the provider has no such block.
func (s *Schema) Block(name Name) (block *Block, err error) {
	message, found := s.blocks[name]
	if !found {
		return nil, nil
	}
	defer func() {
		if cause := recover(); cause != nil { // cty panics on some malformed types
			err = fmt.Errorf("the provider's schema of %s is damaged: %v", name.Type, cause)
		}
	}()
	d := newBodyDecoder(s.protocol)
	body := d.block(field(message, schemaBlock).bytes)
	if d.err != nil {
		return nil, fmt.Errorf("the provider's schema of %s is damaged: %w", name.Type, d.err)
	}
	return &Block{name, body}, nil
}

// The numbers of the fields of the response that holds the schema.
const (
	schemaResponseDiagnostics  = 4
	schemaResponseCapabilities = 6
	capabilitiesSchemaOptional = 2

	mapEntryKey   = 1
	mapEntryValue = 2
	schemaBlock   = 2
)

var schemaResponseKinds = map[protowire.Number]string{2: schema.Resource, 3: schema.Data, 8: schema.Ephemeral}

// A reportedSchema is a provider's response, as the cache keeps it.
type reportedSchema struct {
	Protocol int
	Response []byte
}

func (r reportedSchema) index() *Schema {
	s := &Schema{protocol: r.Protocol, blocks: map[Name][]byte{}}
	for number, value := range fields(r.Response) {
		if kind, isBlock := schemaResponseKinds[number]; isBlock {
			name := Name{kind, string(field(value.bytes, mapEntryKey).bytes)}
			s.blocks[name] = field(value.bytes, mapEntryValue).bytes
		}
	}
	capabilities := field(r.Response, schemaResponseCapabilities).bytes
	s.optional = field(capabilities, capabilitiesSchemaOptional).integer != 0
	return s
}

// askSchema has a running program report its schema, and caches it.
func askSchema(ctx context.Context, p *process, program string) (*Schema, error) {
	response, err := p.call(ctx, startPatience, p.protocol.schema, nil)
	if err != nil {
		return nil, fmt.Errorf("%s did not report its schema: %w", program, err)
	}
	for _, diagnostic := range decodeDiagnostics(response, schemaResponseDiagnostics) {
		if !diagnostic.Warning {
			return nil, fmt.Errorf("%s did not report its schema: %s", program, diagnostic.Summary)
		}
	}
	reported := reportedSchema{p.protocol.version, response}
	s := reported.index()
	if entry, err := schemaEntry(program); err == nil && s.optional {
		cache.Open().Store(entry, reported)
	}
	return s, nil
}

// cachedSchema returns the schema that this very program has reported before, or nil.
func cachedSchema(program string) *Schema {
	var reported reportedSchema
	if entry, err := schemaEntry(program); err != nil || !cache.Open().Load(entry, &reported) {
		return nil
	}
	return reported.index()
}

// schemaEntry names a program by its name, its size and its start, which holds the
// identity of a Go build. So the copies in many stacks share an entry.
func schemaEntry(program string) (string, error) {
	file, err := os.Open(program)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	const startSize = 64 << 10
	digest := sha256.New()
	if _, err := io.Copy(digest, io.LimitReader(file, startSize)); err != nil {
		return "", err
	}
	return path.Join("plugins", info.Name()+"-"+cache.Key(info.Size(), digest.Sum(nil))), nil
}
