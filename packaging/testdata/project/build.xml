<project default="all">
  <path id="classes" path="out:/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"/>
  <target name="all">
    <mkdir dir="out"/>
    <javac srcdir="src/main/java" destdir="out" includeantruntime="false"/>
    <javac srcdir="src/test/java" destdir="out" includeantruntime="false" classpathref="classes" fork="true"/>
    <jar destfile="sample.jar" basedir="out"><manifest><attribute name="Main-Class" value="sample.Host"/></manifest></jar>
    <java jar="sample.jar" fork="true" failonerror="true"/>
    <junit fork="true" haltonfailure="true" showoutput="true" printsummary="true">
      <classpath refid="classes"/>
      <test name="sample.HostTest"/>
    </junit>
  </target>
</project>
