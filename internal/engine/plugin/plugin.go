// Package plugin asks a provider's own program about its arguments, over the
// engines' plugin protocols 5 and 6.
//
// It knows two kinds of call: for the schema, and to validate. It cannot
// configure a provider, and the program inherits no credentials.
package plugin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// DefaultPatience is how long a provider may take to validate one block. The
// slowest blocks of the AWS provider take under a second.
const DefaultPatience = 20 * time.Second

// ErrNoAnswer means that the provider crashed or hung on one block. It is
// started again for the next.
var ErrNoAnswer = errors.New("the provider gave no answer")

// A Provider is a provider's program, which is started when it is first needed.
// It answers one call at a time, so that a crash has one cause.
type Provider struct {
	Program  string        // the absolute path of the executable
	Dir      string        // its working directory
	Patience time.Duration // zero means DefaultPatience

	mutex   sync.Mutex
	process *process // nil while the program is not running
	schema  *Schema
	blocks  map[Name]*Block
	// accepted has the digest of each request that got no diagnostics. After an
	// edit, most blocks are as they were.
	accepted map[[sha256.Size]byte]bool
}

// Start starts the program unless it is running, and returns its schema.
func (p *Provider) Start(ctx context.Context) (*Schema, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	err := p.start(ctx)
	return p.schema, err
}

func (p *Provider) start(ctx context.Context) error {
	if p.process != nil {
		return nil
	}
	started, err := startProcess(ctx, p.Program, p.Dir)
	if err != nil {
		return err
	}
	known := p.schema
	if known == nil {
		known = cachedSchema(p.Program)
	}
	// An older provider prepares itself when it is asked for its schema.
	if known == nil || !known.optional {
		if known, err = askSchema(ctx, started, p.Program); err != nil {
			started.stop()
			return err
		}
	}
	if p.schema == nil {
		p.schema = known
		p.blocks = map[Name]*Block{}
		p.accepted = map[[sha256.Size]byte]bool{}
	}
	p.process = started
	return nil
}

// Block returns the schema of a block, or nil if the provider has none. It starts
// the program if it never has.
func (p *Provider) Block(ctx context.Context, name Name) (*Block, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if block, isDecoded := p.blocks[name]; isDecoded {
		return block, nil
	}
	if p.schema == nil {
		if err := p.start(ctx); err != nil {
			return nil, err
		}
	}
	block, err := p.schema.Block(name)
	if err == nil {
		p.blocks[name] = block
	}
	return block, err
}

// Close ends the program and all that it has started.
func (p *Provider) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stop()
}

func (p *Provider) stop() {
	if p.process != nil {
		p.process.stop()
		p.process = nil
	}
}

// Validate returns what the provider has against one block. Its arguments must
// have no marks, and be of the type of its [Body].
func (p *Provider) Validate(ctx context.Context, block *Block, arguments cty.Value) ([]Diagnostic, error) {
	encoded, err := msgpack.Marshal(arguments, block.Body.Type)
	if err != nil {
		return nil, err
	}
	request := validateRequest(block, encoded)
	digest := sha256.Sum256(append([]byte(block.Kind), request...))

	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.accepted[digest] {
		return nil, nil
	}
	if err := p.start(ctx); err != nil {
		return nil, err
	}
	method := p.process.protocol.validate[block.Kind]
	response, err := p.process.call(ctx, cmp.Or(p.Patience, DefaultPatience), method, request)
	if err != nil {
		p.stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	diagnostics := decodeDiagnostics(response, validateResponseDiagnostics)
	p.accepted[digest] = len(diagnostics) == 0
	return diagnostics, nil
}
