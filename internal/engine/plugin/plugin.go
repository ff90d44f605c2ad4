// Package plugin asks a provider's own program about its arguments, over the
// engines' plugin protocols 5 and 6.
//
// It knows two kinds of call: for the schema, and to validate. It cannot
// configure a provider, and the program inherits no credentials.
package plugin

import (
	"context"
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
	if p.schema == nil {
		p.schema = cachedSchema(p.Program)
	}
	// An older provider prepares itself when it is asked for its schema.
	if p.schema == nil || !p.schema.optional {
		p.schema, err = askSchema(ctx, started, p.Program)
		if err != nil {
			started.stop()
			return err
		}
	}
	p.process = started
	return nil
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
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.start(ctx); err != nil {
		return nil, err
	}
	patience := p.Patience
	if patience == 0 {
		patience = DefaultPatience
	}
	method := p.process.protocol.validate[block.Kind]
	response, err := p.process.call(ctx, patience, method, validateRequest(block, encoded))
	if err != nil {
		p.stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return decodeDiagnostics(response, validateResponseDiagnostics), nil
}
