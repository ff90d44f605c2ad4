// Package builtin has the engines' functions that compute a result from plain
// values. Those that choose among their arguments, look at sensitivity or
// render a template are part of package eval.
package builtin

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"path/filepath"
	"strings"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// Undecided is the error of a function whose result the inputs do not decide.
// Its text names what does, as in "the time of the run".
type Undecided string

func (u Undecided) Error() string { return "the result depends on " + string(u) }

// Lookup returns the function of a name. Those that read files do so from the disk.
func Lookup(name string, disk Disk) (function.Function, bool) {
	if f, found := pure[name]; found {
		return f, true
	}
	return disk.function(name)
}

var (
	anyType  = cty.DynamicPseudoType
	toBase64 = base64.StdEncoding.EncodeToString
)

// digests are the functions that also have a form for files, such as filemd5.
var digests = map[string]func(content []byte) string{
	"md5":          digest(md5.New, hex.EncodeToString),
	"sha1":         digest(sha1.New, hex.EncodeToString),
	"sha256":       digest(sha256.New, hex.EncodeToString),
	"sha512":       digest(sha512.New, hex.EncodeToString),
	"base64sha256": digest(sha256.New, toBase64),
	"base64sha512": digest(sha512.New, toBase64),
}

// pure holds the functions that need no disk. Where cty's function of the same
// name differs from that of the engines, this package has its own.
var pure = map[string]function.Function{
	"abs":      stdlib.AbsoluteFunc,
	"ceil":     stdlib.CeilFunc,
	"floor":    stdlib.FloorFunc,
	"log":      stdlib.LogFunc,
	"max":      stdlib.MaxFunc,
	"min":      stdlib.MinFunc,
	"parseint": stdlib.ParseIntFunc,
	"pow":      stdlib.PowFunc,
	"signum":   define(signum, cty.Number, cty.Number),
	"sum":      define(sum, cty.Number, anyType),

	"basename":    rewrite(filepath.Base),
	"chomp":       stdlib.ChompFunc,
	"dirname":     rewrite(filepath.Dir),
	"endswith":    textTest(strings.HasSuffix),
	"format":      stdlib.FormatFunc,
	"formatlist":  stdlib.FormatListFunc,
	"indent":      stdlib.IndentFunc,
	"join":        stdlib.JoinFunc,
	"lower":       stdlib.LowerFunc,
	"regex":       stdlib.RegexFunc,
	"regexall":    stdlib.RegexAllFunc,
	"replace":     define(replace, cty.String, cty.String, cty.String, cty.String),
	"split":       stdlib.SplitFunc,
	"startswith":  textTest(strings.HasPrefix),
	"strcontains": textTest(strings.Contains),
	"strrev":      stdlib.ReverseFunc,
	"substr":      stdlib.SubstrFunc,
	"title":       stdlib.TitleFunc,
	"trim":        stdlib.TrimFunc,
	"trimprefix":  stdlib.TrimPrefixFunc,
	"trimspace":   stdlib.TrimSpaceFunc,
	"trimsuffix":  stdlib.TrimSuffixFunc,
	"upper":       stdlib.UpperFunc,

	"alltrue":         define(search(false), cty.Bool, cty.List(cty.Bool)),
	"anytrue":         define(search(true), cty.Bool, cty.List(cty.Bool)),
	"chunklist":       stdlib.ChunklistFunc,
	"compact":         stdlib.CompactFunc,
	"concat":          stdlib.ConcatFunc,
	"contains":        stdlib.ContainsFunc,
	"distinct":        stdlib.DistinctFunc,
	"element":         stdlib.ElementFunc,
	"index":           define(index, cty.Number, anyType, anyType),
	"keys":            stdlib.KeysFunc,
	"length":          define(length, cty.Number, anyType),
	"matchkeys":       define(matchKeys, anyType, cty.List(anyType), cty.List(anyType), cty.List(anyType)),
	"merge":           stdlib.MergeFunc,
	"range":           stdlib.RangeFunc,
	"reverse":         stdlib.ReverseListFunc,
	"setintersection": stdlib.SetIntersectionFunc,
	"setproduct":      stdlib.SetProductFunc,
	"setsubtract":     stdlib.SetSubtractFunc,
	"setunion":        stdlib.SetUnionFunc,
	"slice":           stdlib.SliceFunc,
	"sort":            stdlib.SortFunc,
	"transpose":       define(transpose, listsByKey, listsByKey),
	"values":          stdlib.ValuesFunc,
	"zipmap":          stdlib.ZipmapFunc,

	"base64decode":     decoder(base64Decode),
	"base64encode":     rewrite(func(text string) string { return toBase64([]byte(text)) }),
	"base64gunzip":     decoder(base64Gunzip),
	"base64gzip":       decoder(base64Gzip),
	"csvdecode":        stdlib.CSVDecodeFunc,
	"jsondecode":       stdlib.JSONDecodeFunc,
	"jsonencode":       stdlib.JSONEncodeFunc,
	"textdecodebase64": define(textDecodeBase64, cty.String, cty.String, cty.String),
	"textencodebase64": define(textEncodeBase64, cty.String, cty.String, cty.String),
	"urldecode":        decoder(url.QueryUnescape),
	"urlencode":        rewrite(url.QueryEscape),
	"yamldecode":       yaml.YAMLDecodeFunc,
	"yamlencode":       yaml.YAMLEncodeFunc,

	"base64sha256": hashText("base64sha256"),
	"base64sha512": hashText("base64sha512"),
	"md5":          hashText("md5"),
	"rsadecrypt":   define(rsaDecrypt, cty.String, cty.String, cty.String),
	"sha1":         hashText("sha1"),
	"sha256":       hashText("sha256"),
	"sha512":       hashText("sha512"),
	"uuidv5":       define(uuidV5, cty.String, cty.String, cty.String),

	"formatdate": stdlib.FormatDateFunc,
	"timeadd":    stdlib.TimeAddFunc,
	"timecmp":    define(timeCompare, cty.Number, cty.String, cty.String),

	"cidrcontains": define(cidrContains, cty.Bool, cty.String, cty.String),
	"cidrhost":     define(cidrHost, cty.String, cty.String, cty.Number),
	"cidrnetmask":  decoder(cidrNetmask),
	"cidrsubnet":   define(cidrSubnet, cty.String, cty.String, cty.Number, cty.Number),
	"cidrsubnets":  variadic(cidrSubnets, cty.List(cty.String), cty.Number, cty.String),

	"bcrypt":        undecided("bcrypt(), which has a new salt on every run"),
	"plantimestamp": undecided("plantimestamp(), the time of the plan"),
	"timestamp":     undecided("timestamp(), the time of the apply"),
	"uuid":          undecided("uuid(), which is new on every run"),
}

// An implementation gets arguments that are not null, and known at least on the outside.
type implementation func(args []cty.Value) (cty.Value, error)

func define(run implementation, result cty.Type, params ...cty.Type) function.Function {
	return function.New(specify(run, result, params))
}

func variadic(run implementation, result, rest cty.Type, params ...cty.Type) function.Function {
	spec := specify(run, result, params)
	spec.VarParam = &function.Parameter{Type: rest}
	return function.New(spec)
}

func specify(run implementation, result cty.Type, params []cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	}
	for _, param := range params {
		spec.Params = append(spec.Params, function.Parameter{Type: param})
	}
	return spec
}

func undecided(cause Undecided) function.Function {
	return variadic(func([]cty.Value) (cty.Value, error) { return cty.NilVal, cause }, cty.String, anyType)
}

// decoder makes a function from text to text that may fail.
func decoder(decode func(string) (string, error)) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		text, err := decode(args[0].AsString())
		return cty.StringVal(text), err
	}, cty.String, cty.String)
}

// rewrite makes a function from text to text.
func rewrite(change func(string) string) function.Function {
	return decoder(func(text string) (string, error) { return change(text), nil })
}

func textTest(test func(text, part string) bool) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.Bool, cty.String, cty.String)
}
