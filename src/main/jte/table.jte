@import furlong.output.Page
@import furlong.output.Table
@import furlong.output.Text
@import furlong.output.TableEntry
@param Page page
@param Table table
!{var caption = page.text(table.caption());}
@if(!caption.isBlank())
<p class="caption">${caption}</p>
@endif
<div class="scroll" tabindex="0">
<table aria-label="${caption}">
<thead><tr>
@for(Table.Column column : table.columns())
  <th scope="col" class="${column.numeric() ? "n" : null}">${page.text(column.title())}</th>
@endfor
</tr></thead>
<tbody>
@for(var row : page.first(table.rows()))
  <tr>
  @for(int i = 0; i < row.size(); i++)
    !{TableEntry value = row.get(i);}
    !{String url = Text.link(value.url());}
    <td class="${Page.style(table.columns().get(i), value)}" data-n="${value.number()}" data-h="${i == 0 ? null : page.text(table.columns().get(i).title())}">@if(url == null)${page.text(value.text())}@else<a href="${url}">${page.text(value.text())}</a>@endif</td>
  @endfor
  </tr>
@endfor
</tbody>
</table>
</div>
@template.aside(text = page.leftOut(table.rows(), "row"))
