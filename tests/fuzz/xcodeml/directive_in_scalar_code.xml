<?xml version="1.0"?>
<XcodeProgram version="1" compiler-info="accc 0.1.0" language="Fortran" source="j.f90" id="2c87921cd09a7b55">
<typeTable>
<functionType type="F0" return_type="void">
<params/>
</functionType>
<arrayType type="A1" element_type="float" array_size="9"/>
</typeTable>
<globalSymbols>
<id kind="function" sclass="static" type="F0" spelling="main" is_file_scope="1" is_defined="1" file="j.f90" lineno="1" column="1">
<name>main_on_host_0</name>
</id>
<id kind="function" sclass="static" type="F0" spelling="main" is_file_scope="1" is_defined="1" file="j.f90" lineno="1" column="1">
<name>main_on_host_0_scalar_code</name>
</id>
</globalSymbols>
<globalDeclarations>
<functionDefinition file="j.f90" lineno="1" column="1" begin="12" end="78" is_definition="1">
<name>main_on_host_0</name>
<symbols>
<id kind="variable" sclass="auto" type="long" is_defined="1" file="j.f90" lineno="4" column="1">
<name>_offset1</name>
</id>
<id kind="variable" sclass="static" type="A1" spelling="a" type_spelling="real(4)" rank="1" file="j.f90" lineno="4" column="1">
<name>a</name>
</id>
</symbols>
<insertionPoints header_end="12" executable_begin="22" body_end="74"/>
<params/>
<body>
<compoundStatement lineno="1" column="1" begin="12" end="78">
<body>
<ACCPragma lineno="3" column="1" begin="31" end="66" has_exact_range="1" text_end="44" closing_begin="49" closing_end="66">
<string>KERNELS</string>
<list/>
<compoundStatement lineno="4" column="1" begin="44" end="49">
<body>
<ACCPragma lineno="4" column="1">
<string>LOOP</string>
<list>
<list lineno="4" column="1">
<string>INDEPENDENT</string>
</list>
</list>
<forStatement lineno="4" column="1">
<init>
<varDecl lineno="4" column="1" is_definition="1">
<name>_offset1</name>
<value>
<intConstant type="long" lineno="4" column="1">0</intConstant>
</value>
</varDecl>
</init>
<condition>
<logLTExpr type="int" lineno="4" column="1">
<Var type="long" lineno="4" column="1">_offset1</Var>
<intConstant type="long" lineno="4" column="1">9</intConstant>
</logLTExpr>
</condition>
<iter>
<preIncrExpr type="long" lineno="4" column="1">
<Var type="long" lineno="4" column="1">_offset1</Var>
</preIncrExpr>
</iter>
<body>
<compoundStatement lineno="4" column="1">
<body>
<exprStatement lineno="4" column="1">
<assignExpr type="float" lineno="4" column="1">
<arrayRef type="float" lineno="4" column="1">
<Var type="A1" lineno="4" column="1">a</Var>
<Var type="long" lineno="4" column="1">_offset1</Var>
</arrayRef>
<intConstant type="int" lineno="4" column="1">1</intConstant>
</assignExpr>
</exprStatement>
</body>
</compoundStatement>
</body>
</forStatement>
</ACCPragma>
</body>
</compoundStatement>
</ACCPragma>
<text lineno="1" column="1">device code cannot hold host statements</text>
</body>
</compoundStatement>
</body>
</functionDefinition>
<functionDefinition file="j.f90" lineno="1" column="1" begin="12" end="78" is_definition="1">
<name>main_on_host_0_scalar_code</name>
<symbols>
<id kind="variable" sclass="auto" type="long" is_defined="1" file="j.f90" lineno="2" column="1">
<name>_first2</name>
</id>
<id kind="variable" sclass="auto" type="long" is_defined="1" file="j.f90" lineno="2" column="1">
<name>_last3</name>
</id>
<id kind="variable" sclass="auto" type="long" is_defined="1" file="j.f90" lineno="2" column="1">
<name>_left4</name>
</id>
<id kind="variable" sclass="static" type="int" spelling="k" type_spelling="integer(4)" file="j.f90" lineno="2" column="1">
<name>k</name>
</id>
</symbols>
<params/>
<body>
<compoundStatement lineno="3" column="1" begin="12" end="78">
<body>
<forStatement lineno="2" column="1" begin="22" end="73" has_exact_range="1">
<init>
<compoundStatement lineno="2" column="1">
<body>
<varDecl lineno="2" column="1" is_definition="1">
<name>_first2</name>
<value>
<intConstant type="int" lineno="2" column="1">1</intConstant>
</value>
</varDecl>
<varDecl lineno="2" column="1" is_definition="1">
<name>_last3</name>
<value>
<intConstant type="int" lineno="2" column="1">2</intConstant>
</value>
</varDecl>
<varDecl lineno="2" column="1" is_definition="1">
<name>_left4</name>
<value>
<plusExpr type="long" lineno="2" column="1">
<minusExpr type="long" lineno="2" column="1">
<Var type="long" lineno="2" column="1">_last3</Var>
<Var type="long" lineno="2" column="1">_first2</Var>
</minusExpr>
<intConstant type="long" lineno="2" column="1">1</intConstant>
</plusExpr>
</value>
</varDecl>
<exprStatement lineno="2" column="1">
<assignExpr type="int" lineno="2" column="1">
<Var type="int" lineno="2" column="1">k</Var>
<castExpr type="int" lineno="2" column="1">
<Var type="long" lineno="2" column="1">_first2</Var>
</castExpr>
</assignExpr>
</exprStatement>
</body>
</compoundStatement>
</init>
<condition>
<logGTExpr type="int" lineno="2" column="1">
<Var type="long" lineno="2" column="1">_left4</Var>
<intConstant type="long" lineno="2" column="1">0</intConstant>
</logGTExpr>
</condition>
<iter>
<commaExpr type="int" lineno="2" column="1">
<preDecrExpr type="long" lineno="2" column="1">
<Var type="long" lineno="2" column="1">_left4</Var>
</preDecrExpr>
<asgPlusExpr type="int" lineno="2" column="1">
<Var type="int" lineno="2" column="1">k</Var>
<intConstant type="long" lineno="2" column="1">1</intConstant>
</asgPlusExpr>
</commaExpr>
</iter>
<body>
<compoundStatement lineno="3" column="1">
<body>
<ACCPragma lineno="3" column="1" begin="31" end="66" has_exact_range="1" text_end="44" closing_begin="49" closing_end="66">
<string>KERNELS</string>
<list/>
<compoundStatement lineno="4" column="1" begin="44" end="49">
<body>
<ACCPragma lineno="4" column="1">
<string>LOOP</string>
<list>
<list lineno="4" column="1">
<string>INDEPENDENT</string>
</list>
</list>
<forStatement lineno="4" column="1">
<init>
<varDecl lineno="4" column="1">
<name>_offset1</name>
<value>
<intConstant type="long" lineno="4" column="1">0</intConstant>
</value>
</varDecl>
</init>
<condition>
<logLTExpr type="int" lineno="4" column="1">
<Var type="long" lineno="4" column="1">_offset1</Var>
<intConstant type="long" lineno="4" column="1">9</intConstant>
</logLTExpr>
</condition>
<iter>
<preIncrExpr type="long" lineno="4" column="1">
<Var type="long" lineno="4" column="1">_offset1</Var>
</preIncrExpr>
</iter>
<body>
<compoundStatement lineno="4" column="1">
<body>
<exprStatement lineno="4" column="1">
<assignExpr type="float" lineno="4" column="1">
<arrayRef type="float" lineno="4" column="1">
<Var type="A1" lineno="4" column="1">a</Var>
<Var type="long" lineno="4" column="1">_offset1</Var>
</arrayRef>
<intConstant type="int" lineno="4" column="1">1</intConstant>
</assignExpr>
</exprStatement>
</body>
</compoundStatement>
</body>
</forStatement>
</ACCPragma>
</body>
</compoundStatement>
</ACCPragma>
</body>
</compoundStatement>
</body>
</forStatement>
</body>
</compoundStatement>
</body>
</functionDefinition>
</globalDeclarations>
<hostFlow>
<hostFunction name="main">
<insertionPoints header_end="12" executable_begin="22" body_end="74"/>
<sequenceStep file="j.f90" lineno="1" column="1" place="body" begin="22" end="74">
<loopStep lineno="2" column="1" place="statements" begin="22" end="73">
<sequenceStep lineno="2" column="1" place="none">
<regionStep lineno="3" column="1" place="statements" begin="31" end="66" launches="2"/>
</sequenceStep>
</loopStep>
</sequenceStep>
</hostFunction>
</hostFlow>
<sourceText flavor="free"># 1 &quot;j.f90&quot;
real a(9)
do k=1,2
!$acc kernels
a=1
!$acc end kernels
end do
end
</sourceText>
</XcodeProgram>
