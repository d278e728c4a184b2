<?xml version="1.0" encoding="UTF-8"?>
<!-- Up to 3.6.1, Maven cannot read annotations from Java 11's class files, and passes over such classes in silence. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>pitbridge-start</role-hint>
      <implementation>pitbridge.maven.BuildStart</implementation>
    </component>
    <component>
      <role>org.apache.maven.execution.ProjectExecutionListener</role>
      <role-hint>pitbridge-module-start</role-hint>
      <implementation>pitbridge.maven.ModuleStart</implementation>
    </component>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>pitbridge-module-end</role-hint>
      <implementation>pitbridge.maven.ModuleEnd</implementation>
    </component>
    <component>
      <role>org.apache.maven.execution.MojoExecutionListener</role>
      <role-hint>pitbridge-mutants</role-hint>
      <implementation>pitbridge.maven.MutantInsertion</implementation>
    </component>
  </components>
</component-set>
