{{! the brick's model }}
class {{name.pascalCase()}} {{#equatable}}extends Equatable {{/equatable}}{
{{#nullable}}  List<Object?> get props => [{{/nullable}}{{^nullable}}  List<Object> get props => [{{/nullable}}];
}
