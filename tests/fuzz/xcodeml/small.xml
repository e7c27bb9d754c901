<?xml version="1.0"?>
<XcodeProgram version="1" compiler-info="accc 0.1.0" language="C" source="small.i" id="86ab54115b7219ad">
 <typeTable>
  <functionType type="F0" return_type="int" has_prototype="1">
   <params/>
  </functionType>
  <arrayType type="A1" element_type="double" array_size="*">
   <arraySize>
    <Var type="int" file="small.i" lineno="8" column="19" begin="102" end="103" has_exact_range="1">n</Var>
   </arraySize>
  </arrayType>
  <structType type="S2" tag="pair" is_complete="1" size="16" alignment="8">
   <symbols>
    <id type="int">
     <name>first</name>
    </id>
    <id type="double" offset="8">
     <name>second</name>
    </id>
   </symbols>
  </structType>
 </typeTable>
 <globalSymbols>
  <id kind="function" sclass="extern" type="F0" is_file_scope="1" is_defined="1" file="small.i" lineno="6" column="5">
   <name>main</name>
  </id>
 </globalSymbols>
 <globalDeclarations>
  <functionDefinition file="small.i" lineno="6" column="5" begin="52" end="406" has_exact_range="1" is_definition="1">
   <name>main</name>
   <symbols>
    <id kind="variable" sclass="auto" type="int" is_defined="1" file="small.i" lineno="7" column="9">
     <name>n</name>
    </id>
    <id kind="variable" sclass="auto" type="A1" is_defined="1" file="small.i" lineno="8" column="12">
     <name>values</name>
    </id>
    <id kind="variable" sclass="auto" type="double" is_defined="1" file="small.i" lineno="8" column="23">
     <name>total</name>
    </id>
    <id kind="variable" sclass="auto" type="S2" is_defined="1" file="small.i" lineno="9" column="17">
     <name>pair</name>
    </id>
    <id kind="variable" sclass="auto" type="int" is_defined="1" file="small.i" lineno="11" column="14">
     <name>i</name>
    </id>
   </symbols>
   <params/>
   <body>
    <compoundStatement lineno="6" column="16" begin="67" end="406" has_exact_range="1">
     <body>
      <varDecl lineno="7" column="9" begin="73" end="83" has_exact_range="1" is_definition="1">
       <name>n</name>
       <value>
        <intConstant type="int" lineno="7" column="13" begin="81" end="82" has_exact_range="1">8</intConstant>
       </value>
      </varDecl>
      <varDecl lineno="8" column="12" begin="88" end="116">
       <name>values</name>
      </varDecl>
      <varDecl lineno="8" column="23" begin="88" end="116" is_definition="1">
       <name>total</name>
       <value>
        <intConstant type="int" lineno="8" column="31" begin="114" end="115" has_exact_range="1">0</intConstant>
       </value>
      </varDecl>
      <varDecl lineno="9" column="17" begin="121" end="149" has_exact_range="1" is_definition="1">
       <name>pair</name>
       <value>
        <value type="S2" lineno="9" column="24" begin="140" end="148" has_exact_range="1">
         <designatedValue lineno="9" column="25" member="first" member_index="0">
          <intConstant type="int" lineno="9" column="25" begin="141" end="142" has_exact_range="1">1</intConstant>
         </designatedValue>
         <designatedValue lineno="9" column="28" member="second" member_index="1">
          <floatConstant type="double" lineno="9" column="28" begin="144" end="147" has_exact_range="1">2.5</floatConstant>
         </designatedValue>
        </value>
       </value>
      </varDecl>
      <ACCPragma lineno="10" column="1" begin="150" end="378" has_exact_range="1" text_end="231">
       <string>PARALLEL_LOOP</string>
       <list>
        <list lineno="10" column="27">
         <string>NUM_GANGS</string>
         <list lineno="10" column="37">
          <intConstant type="int" lineno="10" column="37" begin="150" end="231" spelling="2">2</intConstant>
         </list>
        </list>
        <list lineno="10" column="40">
         <string>COPYOUT</string>
         <list lineno="10" column="48">
          <subArrayRef type="double" lineno="10" column="48" begin="150" end="231" spelling="values [0:n]">
           <Var type="A1" lineno="10" column="48" begin="150" end="231" spelling="values">values</Var>
           <lowerBound>
            <intConstant type="int" lineno="10" column="56" begin="150" end="231" spelling="0">0</intConstant>
           </lowerBound>
           <length>
            <Var type="int" lineno="10" column="58" begin="150" end="231" spelling="n">n</Var>
           </length>
          </subArrayRef>
         </list>
        </list>
        <list lineno="10" column="62" operator="ADD">
         <string>REDUCTION</string>
         <list lineno="10" column="76">
          <Var type="double" lineno="10" column="76" begin="150" end="231" spelling="total">total</Var>
         </list>
        </list>
       </list>
       <forStatement lineno="11" column="5" begin="236" end="378" has_exact_range="1">
        <init>
         <varDecl lineno="11" column="14" begin="241" end="251" has_exact_range="1" is_definition="1">
          <name>i</name>
          <value>
           <intConstant type="int" lineno="11" column="18" begin="249" end="250" has_exact_range="1">0</intConstant>
          </value>
         </varDecl>
        </init>
        <condition>
         <logLTExpr type="int" lineno="11" column="23" begin="252" end="257" has_exact_range="1">
          <Var type="int" lineno="11" column="21" begin="252" end="253" has_exact_range="1">i</Var>
          <Var type="int" lineno="11" column="25" begin="256" end="257" has_exact_range="1">n</Var>
         </logLTExpr>
        </condition>
        <iter>
         <postIncrExpr type="int" lineno="11" column="29" begin="259" end="262" has_exact_range="1">
          <Var type="int" lineno="11" column="28" begin="259" end="260" has_exact_range="1">i</Var>
         </postIncrExpr>
        </iter>
        <body>
         <compoundStatement lineno="11" column="33" begin="264" end="378" has_exact_range="1">
          <body>
           <exprStatement lineno="12" column="9" begin="274" end="302" has_exact_range="1">
            <assignExpr type="double" lineno="12" column="19" begin="274" end="301" has_exact_range="1">
             <arrayRef type="double" lineno="12" column="9" begin="274" end="283" has_exact_range="1">
              <Var type="A1" lineno="12" column="9" begin="274" end="280" has_exact_range="1">values</Var>
              <Var type="int" lineno="12" column="16" begin="281" end="282" has_exact_range="1">i</Var>
             </arrayRef>
             <mulExpr type="double" lineno="12" column="23" begin="286" end="301" has_exact_range="1">
              <Var type="int" lineno="12" column="21" begin="286" end="287" has_exact_range="1">i</Var>
              <memberRef type="double" lineno="12" column="25" begin="290" end="301" has_exact_range="1" member="second" member_index="1">
               <Var type="S2" lineno="12" column="25" begin="290" end="294" has_exact_range="1">pair</Var>
              </memberRef>
             </mulExpr>
            </assignExpr>
           </exprStatement>
           <ifStatement lineno="13" column="9" begin="311" end="344" has_exact_range="1">
            <condition>
             <logEQExpr type="int" lineno="13" column="15" begin="315" end="321" has_exact_range="1">
              <Var type="int" lineno="13" column="13" begin="315" end="316" has_exact_range="1">i</Var>
              <intConstant type="int" lineno="13" column="18" begin="320" end="321" has_exact_range="1">3</intConstant>
             </logEQExpr>
            </condition>
            <then>
             <continueStatement lineno="14" column="13" begin="335" end="344" has_exact_range="1"/>
            </then>
           </ifStatement>
           <exprStatement lineno="15" column="9" begin="353" end="372" has_exact_range="1">
            <asgPlusExpr type="double" lineno="15" column="15" begin="353" end="371" has_exact_range="1">
             <Var type="double" lineno="15" column="9" begin="353" end="358" has_exact_range="1">total</Var>
             <arrayRef type="double" lineno="15" column="18" begin="362" end="371" has_exact_range="1">
              <Var type="A1" lineno="15" column="18" begin="362" end="368" has_exact_range="1">values</Var>
              <Var type="int" lineno="15" column="25" begin="369" end="370" has_exact_range="1">i</Var>
             </arrayRef>
            </asgPlusExpr>
           </exprStatement>
          </body>
         </compoundStatement>
        </body>
       </forStatement>
      </ACCPragma>
      <returnStatement lineno="17" column="5" begin="383" end="404" has_exact_range="1">
       <logNEQExpr type="int" lineno="17" column="18" begin="390" end="403" has_exact_range="1">
        <Var type="double" lineno="17" column="12" begin="390" end="395" has_exact_range="1">total</Var>
        <floatConstant type="double" lineno="17" column="21" begin="399" end="403" has_exact_range="1">62.5</floatConstant>
       </logNEQExpr>
      </returnStatement>
     </body>
    </compoundStatement>
   </body>
  </functionDefinition>
 </globalDeclarations>
 <hostFlow>
  <hostFunction name="main">
   <sequenceStep file="small.i" lineno="6" column="5" place="body" begin="67" end="406">
    <plainStep lineno="7" column="9" place="declarations" begin="73" end="83"/>
    <plainStep lineno="8" column="12" place="declarations" begin="88" end="116"/>
    <plainStep lineno="9" column="17" place="declarations" begin="121" end="149"/>
    <regionStep lineno="10" column="1" place="statements" begin="150" end="378" launches="1"/>
    <plainStep lineno="17" column="5" place="statements" begin="383" end="404"/>
   </sequenceStep>
  </hostFunction>
 </hostFlow>
 <sourceText flavor="gcc">struct pair {
    int first;
    double second;
};

int main(void) {
    int n = 8;
    double values[n], total = 0;
    struct pair pair = {1, 2.5};
#pragma acc parallel loop num_gangs(2) copyout(values [0:n]) reduction(+ : total)
    for (int i = 0; i &lt; n; i++) {
        values[i] = i * pair.second;
        if (i == 3)
            continue;
        total += values[i];
    }
    return total != 62.5;
}
</sourceText>
</XcodeProgram>
