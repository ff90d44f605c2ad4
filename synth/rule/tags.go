package rule

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfgo-dev/tfgo/internal/analysis/eval"
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/internal/build/source"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// Tags returns a rule that adds tags to each resource whose bindings have a map
// of tags or labels, or blocks of tags. A key that the resource sets itself wins.
//
// It cannot change a resource that is written in HCL or has no bindings. It
// counts those that lack the keys as undecided.
func Tags[V tf.StringLike](tags map[string]V) Rule {
	t := &tagger{keys: slices.Sorted(maps.Keys(tags)), values: map[string]*expr.Node{}}
	for key, value := range tags {
		t.values[key] = expr.Of(value)
	}
	return &rule{
		name: "tags", site: source.Caller(), edit: t.edit, judge: t.judge, tagKeys: append([]string{}, t.keys...),
		undecided: "out of the reach of rule.Tags", remedy: "set the tags there",
	}
}

type tagger struct {
	keys   []string
	values map[string]*expr.Node
}

// mapNames are the names of a map of tags, the likeliest first.
var mapNames = []string{"tags", "user_labels", "resource_labels", "labels"}

var stringMap = reflect.TypeFor[tf.Map[tf.String]]()

// tagsField returns the field that takes a resource's tags, or nil: a map, blocks
// with a key and a value, or the block metadata. One that is required is the
// resource's very purpose, and is left alone.
func tagsField(b *expr.Block, s *expr.Struct) *expr.Field {
	if s == nil || b.Requires == nil {
		return nil
	}
	names := mapNames
	if strings.HasPrefix(b.Requires.Source, "hashicorp/google") {
		names = names[1:] // there a map of tags binds the resource to policies, and a change replaces it
	}
	for _, name := range names {
		if f := s.Field(name); f != nil && f.Type == stringMap && !f.Required {
			return f
		}
	}
	if f := s.Field("tag"); f != nil && f.Block && f.Type.Kind() == reflect.Slice {
		if tag := expr.StructOf(f.Type.Elem()); tag.Field("key") != nil && tag.Field("value") != nil {
			return f
		}
	}
	if f := s.Field("metadata"); f != nil && f.Block && tagsField(b, expr.StructOf(f.Type.Elem())) != nil {
		return f
	}
	return nil
}

func (t *tagger) edit(b *expr.Block, body *expr.Body) *expr.Body {
	if b.Type != "resource" || len(t.keys) == 0 {
		return body
	}
	return t.tag(b, body)
}

func (t *tagger) tag(b *expr.Block, body *expr.Body) *expr.Body {
	f := tagsField(b, body.Struct)
	if f == nil {
		return body
	}
	item := expr.Item{Name: f.Name, Field: f}
	if own := body.Item(f.Name); own != nil {
		item = *own
	}
	switch {
	case !f.Block:
		item.Value = t.merged(item.Value)
	case item.Value != nil:
		return body // they are assigned as a value, to which no block can be added
	case f.Name == "tag":
		item.Nested = slices.Concat(item.Nested, t.blocks(expr.StructOf(f.Type.Elem()), item.Nested))
	default:
		item.Nested = t.inMetadata(b, expr.StructOf(f.Type.Elem()), item.Nested)
	}
	result := &expr.Body{Struct: body.Struct, Items: slices.Clone(body.Items)}
	put(result, item)
	return result
}

func (t *tagger) inMetadata(b *expr.Block, metadata *expr.Struct, own []expr.Nested) []expr.Nested {
	blocks := slices.Clone(own)
	if len(blocks) == 0 {
		blocks = []expr.Nested{{Body: &expr.Body{Struct: metadata}}}
	}
	for i, block := range blocks {
		blocks[i].Body = t.tag(b, block.Body)
	}
	return blocks
}

// merged returns a map of the tags and a resource's own, which may be nil.
func (t *tagger) merged(own *expr.Node) *expr.Node {
	var pairs [][2]*expr.Node
	isWrittenOut := own != nil && own.Kind == expr.Object && !own.KeepsOrder && own.Detail == nil
	for i := 0; isWrittenOut && i < len(own.Args); i += 2 {
		pairs = append(pairs, [2]*expr.Node{own.Args[i], own.Args[i+1]})
	}
	for _, key := range t.keys {
		if !slices.ContainsFunc(pairs, func(pair [2]*expr.Node) bool { return pair[0].Text == key }) {
			pairs = append(pairs, [2]*expr.Node{expr.New(expr.String, key), t.values[key]})
		}
	}
	if own == nil || isWrittenOut {
		return expr.SortedObject(pairs)
	}
	return expr.New(expr.Call, "merge", expr.SortedObject(pairs), own)
}

// blocks returns a block for each tag whose key the resource's own blocks lack.
// Where only the engine knows their keys, it is a dynamic block that asks.
func (t *tagger) blocks(tag *expr.Struct, own []expr.Nested) []expr.Nested {
	literal, computed := keysOf(own)
	var added []expr.Nested
	for _, key := range t.keys {
		if slices.Contains(literal, key) {
			continue
		}
		block := expr.Nested{Body: &expr.Body{Struct: tag}}
		put(block.Body, expr.Item{Name: "key", Value: expr.New(expr.String, key)})
		put(block.Body, expr.Item{Name: "value", Value: t.values[key]})
		if tag.Field("propagate_at_launch") != nil {
			put(block.Body, expr.Item{Name: "propagate_at_launch", Value: expr.True})
		}
		if len(computed) > 0 {
			taken := expr.New(expr.Call, "contains", expr.New(expr.Call, "flatten", expr.New(expr.Tuple, "", computed...)), expr.New(expr.String, key))
			block.ForEach = expr.New(expr.Conditional, "", taken, expr.New(expr.Tuple, ""), expr.Of([]int{1}))
			block.Iterator = expr.New(expr.Variable, "")
		}
		added = append(added, block)
	}
	return added
}

// keysOf returns the literal keys of some blocks of tags, and an expression for each other key or list of keys.
func keysOf(blocks []expr.Nested) (literal []string, computed []*expr.Node) {
	for _, block := range blocks {
		key := block.Body.Value("key")
		switch {
		case key == nil:
		case block.ForEach != nil:
			elements := tf.For2(tf.As[tf.Any](block.ForEach), func(key, value tf.Any) tf.Any { return tf.Val(tf.Object{"key": key, "value": value}) })
			computed = append(computed, expr.Of(tf.For(elements, func(tag tf.Any) *expr.Node { return replace(key, block.Iterator, expr.Of(tag)) })))
		case key.Kind == expr.String:
			literal = append(literal, key.Text)
		default:
			computed = append(computed, key)
		}
	}
	return literal, computed
}

// replace returns an expression with one node in place of another.
func replace(in, old, with *expr.Node) *expr.Node {
	if in == old {
		return with
	}
	if len(in.Args) == 0 || in.TooLarge() {
		return in
	}
	copied := *in
	copied.Args = make([]*expr.Node, len(in.Args))
	for i, arg := range in.Args {
		copied.Args[i] = replace(arg, old, with)
	}
	return &copied
}

// judge finds the resources that the edit could not reach, and that lack a key.
func (t *tagger) judge(trial *trial) error {
	i := trial.instance
	declared := trial.declared
	if i.Block.Kind != "resource" || len(t.keys) == 0 {
		return nil
	}
	isOverridden := len(i.Block.Parts) > 1
	hasBindings := declared != nil && declared.Requires != nil
	isReached := hasBindings && !isOverridden && !trial.isBehindHCL
	if isReached || hasBindings && tagsField(declared, declared.Body.Struct) == nil {
		return nil
	}
	values := i.Values()
	if !slices.ContainsFunc(t.keys, func(key string) bool { return !isTagged(values, key) }) {
		return nil
	}
	switch {
	case hasBindings && isOverridden:
		trial.undecide("an override replaces its tags")
	case hasBindings:
		trial.undecide("its module is called from HCL, or by a computed source")
	case declared != nil:
		trial.undecide("it has no bindings")
	default:
		trial.undecide("it is written in HCL")
	}
	return nil
}

// isTagged reports whether the values of a block are known to have a tag.
func isTagged(values cty.Value, key string) bool {
	values = eval.Plain(values)
	for _, name := range mapNames {
		if tags := attribute(values, name); tags.IsKnown() && !attribute(tags, key).IsNull() {
			return true
		}
	}
	isTheTag := func(tag cty.Value) bool { return attribute(tag, "key").RawEquals(cty.StringVal(key)) }
	hasTheTag := func(metadata cty.Value) bool { return isTagged(metadata, key) }
	return anyBlock(attribute(values, "tag"), isTheTag) || anyBlock(attribute(values, "metadata"), hasTheTag)
}

func anyBlock(blocks cty.Value, test func(cty.Value) bool) bool {
	return isSequence(blocks) && slices.ContainsFunc(blocks.AsValueSlice(), test)
}
