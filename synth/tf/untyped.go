package tf

// Get takes steps into the value. A Go string is an attribute and anything else
// an index: vpc.Get("subnets", 0) is module.vpc.subnets[0].
func (a Any) Get(steps ...any) Any { return Get[Any](a, steps...) }

// GetString is Get for a result that is a string. The function Get gives a
// result of any type.
func (a Any) GetString(steps ...any) String { return Get[String](a, steps...) }
