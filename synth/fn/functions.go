// Code generated from internal/language/funcs. DO NOT EDIT.

package fn

import "github.com/tfgo-dev/tfgo/synth/tf"

// Abs returns a number without its sign.
func Abs[N tf.NumberLike](number N) tf.Number {
	return tf.Call[tf.Number]("abs", number)
}

// AbsPath makes a path absolute, starting from the working directory.
func AbsPath[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("abspath", path)
}

// AllTrue reports whether no element of a collection is false.
func AllTrue(list any) tf.Bool {
	return tf.Call[tf.Bool]("alltrue", list)
}

// AnyTrue reports whether at least one element of a collection is true.
func AnyTrue(list any) tf.Bool {
	return tf.Call[tf.Bool]("anytrue", list)
}

// Base64Decode turns Base64 back into UTF-8 text.
func Base64Decode[S tf.StringLike](encoded S) tf.String {
	return tf.Call[tf.String]("base64decode", encoded)
}

// Base64Encode writes the UTF-8 bytes of a string as Base64.
func Base64Encode[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("base64encode", text)
}

// Base64Gunzip undoes Base64Gzip.
// Only OpenTofu has it.
func Base64Gunzip[S tf.StringLike](encoded S) tf.String {
	return tf.Call[tf.String]("base64gunzip", encoded)
}

// Base64Gzip compresses a string with gzip, and writes the result as Base64.
func Base64Gzip[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("base64gzip", text)
}

// Base64SHA256 returns the SHA-256 digest of a string, as Base64.
func Base64SHA256[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("base64sha256", text)
}

// Base64SHA512 returns the SHA-512 digest of a string, as Base64.
func Base64SHA512[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("base64sha512", text)
}

// BaseName returns the last element of a path.
func BaseName[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("basename", path)
}

// Bcrypt hashes a password with a new salt on every run; the cost is optional.
func Bcrypt[S tf.StringLike](password S, cost ...any) tf.String {
	return tf.Call[tf.String]("bcrypt", append([]any{password}, cost...)...)
}

// Can reports whether an expression evaluates without an error.
func Can(expression any) tf.Bool {
	return tf.Call[tf.Bool]("can", expression)
}

// Ceil rounds a number up to a whole one.
func Ceil[N tf.NumberLike](number N) tf.Number {
	return tf.Call[tf.Number]("ceil", number)
}

// Chomp drops the line breaks that end a string.
func Chomp[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("chomp", text)
}

// ChunkList cuts a list into lists of at most size elements.
func ChunkList[T any, N tf.NumberLike](list tf.List[T], size N) tf.List[tf.List[T]] {
	return tf.Call[tf.List[tf.List[T]]]("chunklist", list, size)
}

// CIDRContains reports whether a network holds an address or another network.
// Only OpenTofu has it.
func CIDRContains[S1 tf.StringLike, S2 tf.StringLike](prefix S1, address S2) tf.Bool {
	return tf.Call[tf.Bool]("cidrcontains", prefix, address)
}

// CIDRHost returns the address of the numbered host in a network.
func CIDRHost[S tf.StringLike, N tf.NumberLike](prefix S, host N) tf.String {
	return tf.Call[tf.String]("cidrhost", prefix, host)
}

// CIDRNetmask returns the mask of an IPv4 network, in dotted form.
func CIDRNetmask[S tf.StringLike](prefix S) tf.String {
	return tf.Call[tf.String]("cidrnetmask", prefix)
}

// CIDRSubnet returns the numbered subnet whose prefix is newBits longer than the network's.
func CIDRSubnet[S tf.StringLike, N1 tf.NumberLike, N2 tf.NumberLike](prefix S, newBits N1, number N2) tf.String {
	return tf.Call[tf.String]("cidrsubnet", prefix, newBits, number)
}

// CIDRSubnets allocates consecutive subnets of a network, one for each of newBits.
func CIDRSubnets[S tf.StringLike](prefix S, newBits ...any) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("cidrsubnets", append([]any{prefix}, newBits...)...)
}

// Coalesce returns the first argument that is neither null nor an empty string.
func Coalesce[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("coalesce", append([]any{first}, rest...)...)
}

// CoalesceList returns the first list that has elements.
func CoalesceList[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("coalescelist", append([]any{first}, rest...)...)
}

// Compact drops the empty and null strings from a list.
func Compact[L StringList](list L) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("compact", list)
}

// Concat joins lists end to end.
func Concat[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("concat", append([]any{first}, rest...)...)
}

// Contains reports whether a list or set has an element equal to the value.
func Contains(list any, value any) tf.Bool {
	return tf.Call[tf.Bool]("contains", list, value)
}

// CSVDecode parses CSV into a list with one object for each row, keyed by the header.
// The caller names the type of the result, T; tf.Any always fits.
func CSVDecode[T any, S tf.StringLike](text S) T {
	return tf.Call[T]("csvdecode", text)
}

// DirName returns a path without its last element.
func DirName[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("dirname", path)
}

// Distinct keeps only the first of equal elements in a list.
func Distinct[T tf.Value[E], E any](list T) T {
	return tf.Call[T]("distinct", list)
}

// Element returns an element of a list, wrapping round at its end.
func Element[T any, N tf.NumberLike](list tf.List[T], index N) T {
	return tf.Call[T]("element", list, index)
}

// EndsWith reports whether a string has the suffix.
func EndsWith[S1 tf.StringLike, S2 tf.StringLike](text S1, suffix S2) tf.Bool {
	return tf.Call[tf.Bool]("endswith", text, suffix)
}

// EphemeralAsNull replaces the ephemeral parts of a value with null.
func EphemeralAsNull[T tf.Value[E], E any](value T) T {
	return tf.Call[T]("ephemeralasnull", value)
}

// File reads a UTF-8 file when the engine runs.
func File[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("file", path)
}

// FileBase64 reads a file of any bytes, as Base64.
func FileBase64[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filebase64", path)
}

// FileBase64SHA256 returns the SHA-256 digest of a file, as Base64.
func FileBase64SHA256[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filebase64sha256", path)
}

// FileBase64SHA512 returns the SHA-512 digest of a file, as Base64.
func FileBase64SHA512[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filebase64sha512", path)
}

// FileExists reports whether there is a file at a path.
func FileExists[S tf.StringLike](path S) tf.Bool {
	return tf.Call[tf.Bool]("fileexists", path)
}

// FileMD5 returns the MD5 digest of a file, in hexadecimal.
func FileMD5[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filemd5", path)
}

// FileSet returns the set of files under a directory that match a glob, relative to it.
func FileSet[S1 tf.StringLike, S2 tf.StringLike](dir S1, pattern S2) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("fileset", dir, pattern)
}

// FileSHA1 returns the SHA-1 digest of a file, in hexadecimal.
func FileSHA1[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filesha1", path)
}

// FileSHA256 returns the SHA-256 digest of a file, in hexadecimal.
func FileSHA256[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filesha256", path)
}

// FileSHA512 returns the SHA-512 digest of a file, in hexadecimal.
func FileSHA512[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("filesha512", path)
}

// Flatten makes one list of the elements of lists nested to any depth.
// The caller names the type of the result, T; tf.Any always fits.
func Flatten[T any](list any) T {
	return tf.Call[T]("flatten", list)
}

// Floor rounds a number down to a whole one.
func Floor[N tf.NumberLike](number N) tf.Number {
	return tf.Call[tf.Number]("floor", number)
}

// Format fills in the verbs of a printf-style specification.
func Format[S tf.StringLike](spec S, args ...any) tf.String {
	return tf.Call[tf.String]("format", append([]any{spec}, args...)...)
}

// FormatDate rewrites an RFC 3339 timestamp in a layout such as "YYYY-MM-DD".
func FormatDate[S1 tf.StringLike, S2 tf.StringLike](spec S1, timestamp S2) tf.String {
	return tf.Call[tf.String]("formatdate", spec, timestamp)
}

// FormatList applies Format once for each position of the lists among its arguments.
func FormatList[S tf.StringLike](spec S, args ...any) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("formatlist", append([]any{spec}, args...)...)
}

// Indent puts spaces before every line of a string but the first.
func Indent[N tf.NumberLike, S tf.StringLike](spaces N, text S) tf.String {
	return tf.Call[tf.String]("indent", spaces, text)
}

// Index returns the position of a value in a list, and fails if it is absent.
func Index(list any, value any) tf.Number {
	return tf.Call[tf.Number]("index", list, value)
}

// IsSensitive reports whether a value is marked sensitive.
func IsSensitive(value any) tf.Bool {
	return tf.Call[tf.Bool]("issensitive", value)
}

// Join makes one string of the elements of lists, with a separator between them.
func Join[S tf.StringLike, L StringList](separator S, list L, more ...any) tf.String {
	return tf.Call[tf.String]("join", append([]any{separator, list}, more...)...)
}

// JSONDecode parses JSON.
// The caller names the type of the result, T; tf.Any always fits.
func JSONDecode[T any, S tf.StringLike](text S) T {
	return tf.Call[T]("jsondecode", text)
}

// JSONEncode writes a value as compact JSON; the value may be a Go struct or map that holds references.
func JSONEncode(value any) tf.String {
	return tf.Call[tf.String]("jsonencode", value)
}

// Keys returns the sorted keys of a map or object.
func Keys(mapping any) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("keys", mapping)
}

// Length counts the elements of a collection, or the characters of a string.
func Length(value any) tf.Number {
	return tf.Call[tf.Number]("length", value)
}

// Log returns the logarithm of a number to a base.
func Log[N1 tf.NumberLike, N2 tf.NumberLike](number N1, base N2) tf.Number {
	return tf.Call[tf.Number]("log", number, base)
}

// Lookup returns the element of a map with a key, or else the fallback.
func Lookup[T any, S tf.StringLike](mapping tf.Map[T], key S, fallback ...any) T {
	return tf.Call[T]("lookup", append([]any{mapping, key}, fallback...)...)
}

// Lower puts a string in lower case.
func Lower[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("lower", text)
}

// MatchKeys keeps each value whose counterpart in keys is one of those wanted.
func MatchKeys[T tf.Value[E], E any](values T, keys any, wanted any) T {
	return tf.Call[T]("matchkeys", values, keys, wanted)
}

// Max returns the largest of some numbers.
func Max[N tf.NumberLike](first N, rest ...any) tf.Number {
	return tf.Call[tf.Number]("max", append([]any{first}, rest...)...)
}

// MD5 returns the MD5 digest of a string, in hexadecimal.
func MD5[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("md5", text)
}

// Merge combines maps or objects; of equal keys, the last wins.
func Merge[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("merge", append([]any{first}, rest...)...)
}

// Min returns the smallest of some numbers.
func Min[N tf.NumberLike](first N, rest ...any) tf.Number {
	return tf.Call[tf.Number]("min", append([]any{first}, rest...)...)
}

// NonSensitive takes the sensitive mark off a value, so that the engine shows it.
func NonSensitive[T tf.Value[E], E any](value T) T {
	return tf.Call[T]("nonsensitive", value)
}

// One returns the only element of a list or set, or null if it is empty.
func One[T any](list tf.List[T]) T {
	return tf.Call[T]("one", list)
}

// ParseInt reads a whole number written in a base from 2 to 62.
func ParseInt[S tf.StringLike, N tf.NumberLike](text S, base N) tf.Number {
	return tf.Call[tf.Number]("parseint", text, base)
}

// PathExpand replaces a leading ~ with the home directory.
func PathExpand[S tf.StringLike](path S) tf.String {
	return tf.Call[tf.String]("pathexpand", path)
}

// PlanTimestamp returns the time at which the plan was made, in RFC 3339 form.
func PlanTimestamp() tf.String {
	return tf.Call[tf.String]("plantimestamp")
}

// Pow raises a number to a power.
func Pow[N1 tf.NumberLike, N2 tf.NumberLike](number N1, power N2) tf.Number {
	return tf.Call[tf.Number]("pow", number, power)
}

// Range lists numbers, given a limit; a start and a limit; or a start, a limit and a step.
func Range[N tf.NumberLike](first N, rest ...any) tf.List[tf.Number] {
	return tf.Call[tf.List[tf.Number]]("range", append([]any{first}, rest...)...)
}

// Regex returns the first match: a string, or a list or map if the pattern has groups.
// The caller names the type of the result, T; tf.Any always fits.
func Regex[T any, S1 tf.StringLike, S2 tf.StringLike](pattern S1, text S2) T {
	return tf.Call[T]("regex", pattern, text)
}

// RegexAll returns a list of every match, each in the form that Regex gives.
// The caller names the type of the result, T; tf.Any always fits.
func RegexAll[T any, S1 tf.StringLike, S2 tf.StringLike](pattern S1, text S2) T {
	return tf.Call[T]("regexall", pattern, text)
}

// Replace substitutes every occurrence of search, which is a regular expression if it is between slashes.
func Replace[S1 tf.StringLike, S2 tf.StringLike, S3 tf.StringLike](text S1, search S2, replacement S3) tf.String {
	return tf.Call[tf.String]("replace", text, search, replacement)
}

// Reverse returns a list from back to front.
func Reverse[T tf.Value[E], E any](list T) T {
	return tf.Call[T]("reverse", list)
}

// RSADecrypt decrypts Base64 text with a PEM private key.
func RSADecrypt[S1 tf.StringLike, S2 tf.StringLike](ciphertext S1, privateKey S2) tf.String {
	return tf.Call[tf.String]("rsadecrypt", ciphertext, privateKey)
}

// Sensitive marks a value so that the engine hides it.
func Sensitive[T tf.Value[E], E any](value T) T {
	return tf.Call[T]("sensitive", value)
}

// SetIntersection returns the elements that all the sets have.
func SetIntersection[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("setintersection", append([]any{first}, rest...)...)
}

// SetProduct returns every way to pick one element from each collection.
// The caller names the type of the result, T; tf.Any always fits.
func SetProduct[T any](first any, rest ...any) T {
	return tf.Call[T]("setproduct", append([]any{first}, rest...)...)
}

// SetSubtract returns the elements of a set that are not in remove.
func SetSubtract[T tf.Value[E], E any](set T, remove any) T {
	return tf.Call[T]("setsubtract", set, remove)
}

// SetUnion returns the elements that any of the sets has.
func SetUnion[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("setunion", append([]any{first}, rest...)...)
}

// SHA1 returns the SHA-1 digest of a string, in hexadecimal.
func SHA1[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("sha1", text)
}

// SHA256 returns the SHA-256 digest of a string, in hexadecimal.
func SHA256[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("sha256", text)
}

// SHA512 returns the SHA-512 digest of a string, in hexadecimal.
func SHA512[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("sha512", text)
}

// Signum returns -1, 0 or 1, as a number is negative, zero or positive.
func Signum[N tf.NumberLike](number N) tf.Number {
	return tf.Call[tf.Number]("signum", number)
}

// Slice returns the elements of a list from start up to, but without, end.
func Slice[T tf.Value[E], E any, N1 tf.NumberLike, N2 tf.NumberLike](list T, start N1, end N2) T {
	return tf.Call[T]("slice", list, start, end)
}

// Sort orders strings by their code points.
func Sort[L StringList](list L) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("sort", list)
}

// Split cuts a string at every separator.
func Split[S1 tf.StringLike, S2 tf.StringLike](separator S1, text S2) tf.List[tf.String] {
	return tf.Call[tf.List[tf.String]]("split", separator, text)
}

// StartsWith reports whether a string has the prefix.
func StartsWith[S1 tf.StringLike, S2 tf.StringLike](text S1, prefix S2) tf.Bool {
	return tf.Call[tf.Bool]("startswith", text, prefix)
}

// StrContains reports whether part occurs in a string.
func StrContains[S1 tf.StringLike, S2 tf.StringLike](text S1, part S2) tf.Bool {
	return tf.Call[tf.Bool]("strcontains", text, part)
}

// StrRev returns the characters of a string from back to front.
func StrRev[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("strrev", text)
}

// Substr returns length characters of a string from an offset, or the remainder if length is -1.
func Substr[S tf.StringLike, N1 tf.NumberLike, N2 tf.NumberLike](text S, offset N1, length N2) tf.String {
	return tf.Call[tf.String]("substr", text, offset, length)
}

// Sum adds up the numbers in a list or set.
func Sum(list any) tf.Number {
	return tf.Call[tf.Number]("sum", list)
}

// TemplateFile renders a template file with the given variables.
func TemplateFile[S tf.StringLike](path S, vars any) tf.String {
	return tf.Call[tf.String]("templatefile", path, vars)
}

// TemplateString renders a template that a reference holds, with the given variables.
func TemplateString[S tf.StringLike](template S, vars any) tf.String {
	return tf.Call[tf.String]("templatestring", template, vars)
}

// TextDecodeBase64 turns Base64 back into text, reading the bytes in the named encoding.
func TextDecodeBase64[S1 tf.StringLike, S2 tf.StringLike](encoded S1, encoding S2) tf.String {
	return tf.Call[tf.String]("textdecodebase64", encoded, encoding)
}

// TextEncodeBase64 writes a string in the named encoding, as Base64.
func TextEncodeBase64[S1 tf.StringLike, S2 tf.StringLike](text S1, encoding S2) tf.String {
	return tf.Call[tf.String]("textencodebase64", text, encoding)
}

// TimeAdd moves an RFC 3339 timestamp by a duration such as "1h30m".
func TimeAdd[S1 tf.StringLike, S2 tf.StringLike](timestamp S1, duration S2) tf.String {
	return tf.Call[tf.String]("timeadd", timestamp, duration)
}

// TimeCmp returns -1, 0 or 1, as timestamp a is before, at or after b.
func TimeCmp[S1 tf.StringLike, S2 tf.StringLike](a S1, b S2) tf.Number {
	return tf.Call[tf.Number]("timecmp", a, b)
}

// Timestamp returns the time of the apply, in RFC 3339 form.
func Timestamp() tf.String {
	return tf.Call[tf.String]("timestamp")
}

// Title capitalizes each word of a string.
func Title[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("title", text)
}

// ToBool converts "true" or "false" to a bool.
func ToBool(value any) tf.Bool {
	return tf.Call[tf.Bool]("tobool", value)
}

// ToList converts a set or tuple to a list.
func ToList[T tf.Value[E], E any](collection T) T {
	return tf.Call[T]("tolist", collection)
}

// ToMap converts an object to a map.
func ToMap[T tf.Value[E], E any](object T) T {
	return tf.Call[T]("tomap", object)
}

// ToNumber converts a decimal string to a number.
func ToNumber(value any) tf.Number {
	return tf.Call[tf.Number]("tonumber", value)
}

// ToSet converts a list to a set, which has no order and no repeats.
func ToSet[T tf.Value[E], E any](collection T) T {
	return tf.Call[T]("toset", collection)
}

// ToString converts a number or bool to a string.
func ToString(value any) tf.String {
	return tf.Call[tf.String]("tostring", value)
}

// Transpose swaps the keys and the listed strings of a map of lists.
// The caller names the type of the result, T; tf.Any always fits.
func Transpose[T any](mapping any) T {
	return tf.Call[T]("transpose", mapping)
}

// Trim drops any of the characters from both ends of a string.
func Trim[S1 tf.StringLike, S2 tf.StringLike](text S1, characters S2) tf.String {
	return tf.Call[tf.String]("trim", text, characters)
}

// TrimPrefix drops a prefix from a string that has it.
func TrimPrefix[S1 tf.StringLike, S2 tf.StringLike](text S1, prefix S2) tf.String {
	return tf.Call[tf.String]("trimprefix", text, prefix)
}

// TrimSpace drops white space from both ends of a string.
func TrimSpace[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("trimspace", text)
}

// TrimSuffix drops a suffix from a string that has it.
func TrimSuffix[S1 tf.StringLike, S2 tf.StringLike](text S1, suffix S2) tf.String {
	return tf.Call[tf.String]("trimsuffix", text, suffix)
}

// Try returns the first argument that evaluates without an error.
func Try[T tf.Value[E], E any](first T, rest ...any) T {
	return tf.Call[T]("try", append([]any{first}, rest...)...)
}

// Upper puts a string in upper case.
func Upper[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("upper", text)
}

// URLDecode undoes URLEncode.
// Only OpenTofu has it.
func URLDecode[S tf.StringLike](encoded S) tf.String {
	return tf.Call[tf.String]("urldecode", encoded)
}

// URLEncode escapes a string for use in the query of a URL.
func URLEncode[S tf.StringLike](text S) tf.String {
	return tf.Call[tf.String]("urlencode", text)
}

// UUID returns a new random UUID on every run.
func UUID() tf.String {
	return tf.Call[tf.String]("uuid")
}

// UUIDV5 derives a stable UUID from a namespace and a name.
func UUIDV5[S1 tf.StringLike, S2 tf.StringLike](namespace S1, name S2) tf.String {
	return tf.Call[tf.String]("uuidv5", namespace, name)
}

// Values returns the elements of a map, in the order of their keys.
func Values[T any](mapping tf.Map[T]) tf.List[T] {
	return tf.Call[tf.List[T]]("values", mapping)
}

// YAMLDecode parses one YAML document.
// The caller names the type of the result, T; tf.Any always fits.
func YAMLDecode[T any, S tf.StringLike](text S) T {
	return tf.Call[T]("yamldecode", text)
}

// YAMLEncode writes a value as YAML; the value may be a Go struct or map that holds references.
func YAMLEncode(value any) tf.String {
	return tf.Call[tf.String]("yamlencode", value)
}

// ZipMap makes a map by pairing each key with the value at its position.
func ZipMap[T any, L StringList](keys L, values tf.List[T]) tf.Map[T] {
	return tf.Call[tf.Map[T]]("zipmap", keys, values)
}
