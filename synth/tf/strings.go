package tf

// Strings returns a list of strings, where Go strings and values of this package
// may be mixed. The engine converts a number or a bool where it needs a string.
func Strings(elements ...any) List[String] { return As[List[String]](ListOf(elements...)) }

// StringMap returns a map of strings, such as tags. It takes a Go map of strings,
// or an Object in which Go strings and values of this package are mixed.
func StringMap[V any](entries map[string]V) Map[String] { return As[Map[String]](entries) }

// AsString lets a number or a bool stand where a String is wanted. It is written
// as it is, with no quotes, and the engine converts it for an argument that is a
// string. To compare it with a string or to encode it, use fn.ToString.
func AsString[T GoNumber | ~bool | Number | Bool](value T) String { return As[String](value) }
