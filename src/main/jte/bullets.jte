@import furlong.output.Page
@import java.util.List
@param Page page
@param List<String> items
<ul>
@for(String item : page.first(items))
  <li>${page.text(item)}</li>
@endfor
</ul>
@template.aside(text = page.leftOut(items, "item"))
