/* An empty comment follows. */ #
locals {
  /* And here. */ #
  a = 1
}
