package builtin

import (
	"bytes"
	"compress/gzip"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// MaxText is the most bytes that a file or a string may have.
const MaxText = 256 << 20

func replace(args []cty.Value) (cty.Value, error) {
	search := args[1].AsString()
	if len(search) > 1 && search[0] == '/' && search[len(search)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(search[1:len(search)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func base64Decode(encoded string) (string, error) {
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	if err == nil && !utf8.Valid(decoded) {
		err = errors.New("the decoded bytes are not UTF-8")
	}
	return string(decoded), err
}

func base64Gzip(text string) (string, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, text)
	// The engines flush before they close, and that shows in the bytes.
	err = errors.Join(err, writer.Flush(), writer.Close())
	return toBase64(packed.Bytes()), err
}

func base64Gunzip(encoded string) (string, error) {
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(reader, MaxText+1))
	return string(text), err
}

func encodingNamed(name cty.Value) (encoding.Encoding, error) {
	found, err := ianaindex.IANA.Encoding(name.AsString())
	if err != nil || found == nil {
		return nil, fmt.Errorf("%q is not the IANA name of a supported encoding", name.AsString())
	}
	return found, nil
}

func textEncodeBase64(args []cty.Value) (cty.Value, error) {
	charset, err := encodingNamed(args[1])
	if err != nil {
		return cty.NilVal, err
	}
	encoded, err := charset.NewEncoder().Bytes([]byte(args[0].AsString()))
	return cty.StringVal(toBase64(encoded)), err
}

func textDecodeBase64(args []cty.Value) (cty.Value, error) {
	charset, err := encodingNamed(args[1])
	if err != nil {
		return cty.NilVal, err
	}
	encoded, err := base64.StdEncoding.DecodeString(args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	text, err := charset.NewDecoder().Bytes(encoded)
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) {
		return cty.NilVal, fmt.Errorf("the bytes are not %s", args[1].AsString())
	}
	return cty.StringVal(string(text)), nil
}

func digest(newHash func() hash.Hash, spell func([]byte) string) func([]byte) string {
	return func(content []byte) string {
		sum := newHash()
		sum.Write(content)
		return spell(sum.Sum(nil))
	}
}

func hashText(name string) function.Function {
	return rewrite(func(text string) string { return digests[name]([]byte(text)) })
}

var namespaces = map[string]uuid.UUID{
	"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500,
}

func uuidV5(args []cty.Value) (cty.Value, error) {
	namespace, named := namespaces[args[0].AsString()]
	if !named {
		var err error
		if namespace, err = uuid.Parse(args[0].AsString()); err != nil {
			return cty.NilVal, errors.New("the namespace must be dns, url, oid, x500 or a UUID")
		}
	}
	return cty.StringVal(uuid.NewSHA1(namespace, []byte(args[1].AsString())).String()), nil
}

func rsaDecrypt(args []cty.Value) (cty.Value, error) {
	ciphertext, err := base64.StdEncoding.DecodeString(args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	key, err := rsaKey(args[1].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	text, err := rsa.DecryptPKCS1v15(nil, key, ciphertext) //nolint:staticcheck // the engines use this padding
	return cty.StringVal(string(text)), err
}

func rsaKey(text string) (*rsa.PrivateKey, error) {
	block, _ := pem.Decode([]byte(text))
	switch {
	case block == nil:
		return nil, errors.New("the key is not in PEM form")
	case block.Type == "OPENSSH PRIVATE KEY":
		return nil, Undecided("a key in the form of OpenSSH, which only the engines read")
	case block.Type == "RSA PRIVATE KEY":
		return x509.ParsePKCS1PrivateKey(block.Bytes)
	}
	parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
	key, isRSA := parsed.(*rsa.PrivateKey)
	if !isRSA {
		return nil, errors.New("the key is not a private RSA key")
	}
	return key, nil
}

func timeCompare(args []cty.Value) (cty.Value, error) {
	first, firstErr := time.Parse(time.RFC3339, args[0].AsString())
	second, secondErr := time.Parse(time.RFC3339, args[1].AsString())
	return cty.NumberIntVal(int64(first.Compare(second))), errors.Join(firstErr, secondErr)
}
