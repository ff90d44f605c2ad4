package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// PG keeps state in a PostgreSQL database.
type PG struct {
	// Where the state is. Only OpenTofu has TableName and IndexName.
	ConnStr    tf.String `tf:"conn_str,sensitive"`
	SchemaName tf.String `tf:"schema_name"`
	TableName  tf.String `tf:"table_name"`
	IndexName  tf.String `tf:"index_name"`

	// What an administrator has already created.
	SkipSchemaCreation tf.Bool `tf:"skip_schema_creation"`
	SkipTableCreation  tf.Bool `tf:"skip_table_creation"`
	SkipIndexCreation  tf.Bool `tf:"skip_index_creation"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "pg".
func (PG) BackendType() string { return "pg" }
