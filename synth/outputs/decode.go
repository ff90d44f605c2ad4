package outputs

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tfgo-dev/tfgo/internal/language/naming"
)

// decode stores a JSON value in target. It follows containers itself, so that
// structs at any depth get Terraform's names. Errors name the path, and never
// quote a string, which may be secret.
func decode(data json.RawMessage, target reflect.Value, path string) error {
	if string(data) == "null" {
		return nil
	}
	switch target.Addr().Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler:
		return decodeLeaf(data, target, path)
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return decode(data, target.Elem(), path)
	case reflect.Struct:
		return decodeStruct(data, target, path)
	case reflect.Slice:
		return decodeSlice(data, target, path)
	case reflect.Map:
		return decodeMap(data, target, path)
	}
	return decodeLeaf(data, target, path)
}

func decodeLeaf(data json.RawMessage, target reflect.Value, path string) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(target.Addr().Interface()) != nil {
		return mismatch(data, target, path)
	}
	return nil
}

func decodeStruct(data json.RawMessage, target reflect.Value, path string) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) != nil {
		return mismatch(data, target, path)
	}
	var problems []error
	for field, value := range target.Fields() {
		words := strings.Split(field.Tag.Get("tf"), ",")
		name := cmp.Or(words[0], naming.Snake(field.Name))
		member, present := members[name]
		switch {
		case name == "-" || !field.IsExported():
		case present:
			problems = append(problems, decode(member, value, path+"."+name))
		case value.Kind() != reflect.Pointer && !slices.Contains(words[1:], "optional"):
			problems = append(problems, fmt.Errorf("%s.%s is not in the state, which has %v; apply the stack, or make the field %s a pointer",
				path, name, slices.Sorted(maps.Keys(members)), field.Name))
		}
	}
	return errors.Join(problems...)
}

func decodeSlice(data json.RawMessage, target reflect.Value, path string) error {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		return mismatch(data, target, path)
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decode(item, target.Index(i), fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeMap(data json.RawMessage, target reflect.Value, path string) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) != nil || target.Type().Key().Kind() != reflect.String {
		return mismatch(data, target, path)
	}
	target.Set(reflect.MakeMap(target.Type()))
	for _, key := range slices.Sorted(maps.Keys(members)) {
		element := reflect.New(target.Type().Elem()).Elem()
		if err := decode(members[key], element, fmt.Sprintf("%s[%q]", path, key)); err != nil {
			return err
		}
		target.SetMapIndex(reflect.ValueOf(key).Convert(target.Type().Key()), element)
	}
	return nil
}

func mismatch(data json.RawMessage, target reflect.Value, path string) error {
	kinds := map[byte]string{'"': "a string", '[': "a list", '{': "an object", 't': "a bool", 'f': "a bool"}
	return fmt.Errorf("%s is %s that does not fit the Go type %s", path, cmp.Or(kinds[data[0]], "a number"), target.Type())
}
