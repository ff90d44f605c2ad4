variable "names" {}

output "nested" {
  value = <<EOF
%{if length(var.names) == 0~}
nobody
%{else~}
%{for person in var.names~}
- ${person}
%{endfor~}
%{endif~}
EOF
}
